"""A door: texts and calls through Twilio. Transport only."""
