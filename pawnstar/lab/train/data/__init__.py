"""Labelled positions: from games that the engine plays, or from a user's files."""
