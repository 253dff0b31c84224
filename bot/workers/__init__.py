"""Keeps long work from stalling commands: in another process, or in paced steps."""
