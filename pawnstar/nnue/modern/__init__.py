"""The net that plays the games. Only the modern search can use it.

Read in this order: architecture, inputs, transformer, layers and vector_kernels.
"""
