"""The pages that scripts/build_site.py hands to MkDocs. None of this needs MkDocs installed."""
