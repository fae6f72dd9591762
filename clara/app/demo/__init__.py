"""`clara demo`: an invented company (`company.toml`) and its past week (`week.toml`), in a folder of their own.

`post` is everyone's mail client, `week` plays the story through it, and `tour`, `panes` and `pages` make the
"Try it" page. Nothing outside this folder can reach the panes or move the clock.
"""
