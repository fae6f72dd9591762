"""What Clara does about homes for rent, leads and tours."""
