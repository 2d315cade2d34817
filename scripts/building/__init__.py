"""Compiling the engine with mypyc, for the build hook."""
