"""A door: the staff's desk, the renter's chat and the JSON API."""
