"""Other programs' formats, read through python-chess. Imported only when one is asked for."""
