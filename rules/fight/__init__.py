"""A fight in either game: its order, its rolls and its wounds."""
