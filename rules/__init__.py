"""The games: pure functions and frozen values, with dice passed in as an argument."""
