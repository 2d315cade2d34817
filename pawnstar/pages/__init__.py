"""Web pages of one file each: the style and the board that they share, and a game's review."""
