"""What Clara does about a repair until it is done, and about an outage that many report."""
