"""Traveller task checks (Mongoose, second edition)."""
