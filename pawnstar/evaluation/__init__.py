"""Ways to judge a position without searching it."""
