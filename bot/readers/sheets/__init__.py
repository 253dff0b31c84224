"""Reads characters from typed text, CSV and Foundry, and writes them back."""
