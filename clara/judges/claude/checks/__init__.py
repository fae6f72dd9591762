"""The only way from Claude's answer to a reading: one module a job.

Claude decides what a text means. These check only what code can know for certain: that a quotation is in the text,
that an id was shown, that a figure has a source, and that a lesson holds nothing personal.
"""
