"""Dice notation: read an expression, then roll it."""
