"""The pages, and every sentence that Clara sends."""
