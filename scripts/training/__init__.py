"""The trainer behind scripts/train_net.py. nnue/README.md explains the recipe."""
