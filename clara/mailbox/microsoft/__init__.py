"""Microsoft 365: `sign_in` gets the app's token, `graph` calls the API, `fetching` and `sending` use it."""
