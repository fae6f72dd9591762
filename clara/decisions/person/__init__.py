"""A message from a renter, an applicant or a vendor. Start at `message`.

`asks` takes each thing that it asks in turn, `answering` tries to answer without staff, `for_staff` makes one request
of the rest, and `exchange` gathers the one reply. `copies` and `other_languages` are for two kinds of message that
are not taken ask by ask, and `emergencies` for later words about one.
"""
