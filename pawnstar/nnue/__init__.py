"""The efficiently updatable neural network, and its files."""
