"""What several cogs share: sets of options, picking by name, and passing time."""
