"""What a text means. A judge returns typed readings, and never acts."""
