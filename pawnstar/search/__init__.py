"""Finding the best move.

Read in this order: alphabeta, quiescence, ordering, history, transposition, learning, pruning, root
and deepening. The rest is the clock, the workers and bookkeeping.
"""
