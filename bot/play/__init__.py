"""Plays the games against the store: load, apply a rule, save and publish."""
