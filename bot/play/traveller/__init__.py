"""Traveller's checks: alone, in chains, opposed, called for and in groups."""
