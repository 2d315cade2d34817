"""The vocabulary: squares, pieces, bitboards, moves and scores."""
