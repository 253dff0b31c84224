"""The cards and forms of Traveller's checks."""
