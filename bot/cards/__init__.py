"""A result in, a message out. No I/O, and nothing of discord.py."""
