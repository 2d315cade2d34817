"""The efficiently updatable neural network (NNUE).

    768 inputs for each of 8 king buckets -> 1024 sums for each side -> clamp, square -> one score

Read in this order: shape, network, accumulator and kernels.
"""
