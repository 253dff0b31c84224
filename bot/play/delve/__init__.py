"""The dungeon clock, a thief's attempts and exploring."""
