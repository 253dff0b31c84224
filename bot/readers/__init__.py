"""Text and files in, the rules' values out. As pure as `rules`."""
