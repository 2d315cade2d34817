"""The trainer of the modern net."""
