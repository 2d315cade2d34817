"""The parts of scripts/build_site.py. Only `site` needs the markdown package."""
