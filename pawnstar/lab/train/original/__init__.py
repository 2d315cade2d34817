"""The trainer of nets of the original's shape."""
