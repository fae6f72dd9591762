"""The door to the property-management system, which stays the record."""
