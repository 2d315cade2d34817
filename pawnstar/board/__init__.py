"""The board, and the tables that say what attacks what."""
