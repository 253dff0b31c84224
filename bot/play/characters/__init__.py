"""Sheets, the party, and who a command names."""
