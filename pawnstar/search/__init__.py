"""Finding the best move: two searches, and what they share.

`original` is the C++ engine's search, frozen, and the one to read first. `modern` plays the games.
`base` is their interface, `choice` builds and runs either, and `parallel` lends them more cores.
"""
