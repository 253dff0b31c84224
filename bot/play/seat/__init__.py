"""The GM's own views, and moving or erasing their secrets."""
