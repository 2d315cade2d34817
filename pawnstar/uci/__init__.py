"""The Universal Chess Interface: how GUIs and bots talk to the engine."""
