"""From a request to a move: the clock, the book, the level, and which search to run."""
