"""The search that plays the games: the original's alpha-beta, with twenty years' more ideas.

Three files hold one node. `negamax` has its steps from top to bottom, `node_setup` the first of
them, and `selectivity` the rules for pruning, reducing and extending. `constants` has the numbers.
"""
