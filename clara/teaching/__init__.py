"""Policy: what each property has taught Clara, with versions, audiences and expiry.

Every read and write takes one property.
"""
