"""Random tables, and rolling on them."""
