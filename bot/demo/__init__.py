"""The real bot on an offline Discord, for the demo and for the tests."""
