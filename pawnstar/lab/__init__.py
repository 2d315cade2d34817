"""Tools for improving an engine: matches, tuning and training. They may import python-chess."""
