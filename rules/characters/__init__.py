"""Characters: what a sheet holds, and reading one from typed text or a file."""
