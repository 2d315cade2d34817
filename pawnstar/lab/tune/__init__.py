"""Tuning the modern search's constants by games, behind `pawnstar tune`."""
