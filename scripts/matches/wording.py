"""Make text from engines and users safe to show, and numbers easy to read."""


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would take for a command."""
    return "".join(character if character.isprintable() else " " for character in text).strip()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
