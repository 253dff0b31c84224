"""Odds in, PNG out. Only `requests` and `studio` may be imported by the main process."""
