"""Matches between two UCI engines, behind `pawnstar match`. docs/matches.md explains them."""
