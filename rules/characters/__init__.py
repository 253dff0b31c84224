"""Characters: what a sheet holds, and what it gives a roll."""
