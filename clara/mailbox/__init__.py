"""A door: fetching, reading and sending mail, and proving who sent it."""
