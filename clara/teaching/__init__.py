"""Policy: what each property has taught Clara, with versions, audiences and expiry.

`writer` is the only code that stores it, and `recall` reads it. Both take one property. `proposing` draws
proposals from a document, with `setting_apart` for their guards and `editions` for what changed, and `approving`
decides them.
"""
