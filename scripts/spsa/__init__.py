"""Tuning the modern search's constants by games, for tune.py."""
