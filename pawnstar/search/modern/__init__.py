"""The search that plays the games: the original's alpha-beta, with twenty years' more ideas.

Start with `negamax`, which is one node from top to bottom. Each other file is one idea that it
calls on, and `constants` holds all their numbers.
"""
