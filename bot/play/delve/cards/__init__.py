"""The cards of the clock, of thieves and of exploring."""
