"""Other programs' formats. All but EPD need python-chess, so import one only when it is wanted."""
