"""Portable Game Notation: `splitting` finds the games, `reading` reads one, `record` writes it."""
