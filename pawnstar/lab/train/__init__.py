"""Training a net, behind `pawnstar train`. nnue/README.md has the recipe. Only this uses Numba."""
