"""Adding random tables, and rolling on them."""
