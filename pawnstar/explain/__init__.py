"""`pawnstar explain`: the real search, evaluation and move ordering, put into words."""
