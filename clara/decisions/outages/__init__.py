"""Outages and announcements: a resident's report, a colleague's news of it, and a manager's words for everyone."""
