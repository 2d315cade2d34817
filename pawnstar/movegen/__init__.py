"""Legal moves, what a capture wins, and perft to check them."""
