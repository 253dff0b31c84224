"""Reads random tables from pasted text and files."""
