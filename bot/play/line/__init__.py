"""Reading, rolling and suggesting a /roll line."""
