"""What Clara stores."""
