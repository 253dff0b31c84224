"""The log and a user's own data: their buttons and cards."""
