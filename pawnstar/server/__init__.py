"""`pawnstar board`: a page to play and analyse on, and the small server behind it.

All the state and all the rules are here. The page draws what it is told, and posts what the user
does, so it can be reloaded at any time.
"""
