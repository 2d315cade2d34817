"""The original's net, which either search can use. Its arithmetic is frozen.

    768 inputs for each of 8 king buckets -> 1024 sums for each side -> SCReLU -> one score

Read in this order: shape, network, accumulator and kernels.
"""
