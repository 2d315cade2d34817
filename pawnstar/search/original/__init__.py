"""The search of the C++ original, quirks and all. It is frozen: the golden benches check each node.

Read in this order: alphabeta, ordering, history, pruning and deepening.
"""
