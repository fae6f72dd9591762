"""The one loop that every channel shares: wake, picture, judge, act, egress, outbox."""
