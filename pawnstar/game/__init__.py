"""A game against a person, whether in the terminal or in a browser. Nothing here prints."""
