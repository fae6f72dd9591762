"""Clara: an email and chat coworker for property-management offices."""
