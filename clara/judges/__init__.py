"""What a text means. `readings` is the interface, and `picture` is what a judge may know.

`repairs`, `outages`, `shopping` and `tours` hold the readings of one subject each, and each judge reads that subject in
a module of the same name.

`claude` and `builtin` are the two judges, which never import each other. The rest is the same under both: the topic
`catalogue`, a colleague's fixed `commands`, the `trimming` of what is addressed to Clara, and `responders`, which
tells an auto-responder's words from a person's. `languages` finds what the built-in judge cannot read.
"""
