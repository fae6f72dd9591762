"""Microsoft 365: `sign_in` gets the app's token and `graph` calls the API, for `fetching`, `sending` and `drafts`."""
