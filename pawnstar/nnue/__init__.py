"""Efficiently updatable neural networks (NNUE): a folder for each kind of net."""
