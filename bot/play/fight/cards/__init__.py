"""The cards of a fight."""
