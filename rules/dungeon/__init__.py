"""The Time Tax Thief and the dungeon clock."""
