"""Tours: who is free when, the changes to a booking, and what both sides are told."""
