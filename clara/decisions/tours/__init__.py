"""What Clara does about tours: for a visitor, for a colleague, and when a tour's own turn comes."""
