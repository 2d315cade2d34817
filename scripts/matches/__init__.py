"""The parts of scripts/match.py. `runner` ties them together: start reading there."""
