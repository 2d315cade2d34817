"""Putting words and numbers into messages."""


def printable(text: str) -> str:
    """Escape line breaks and terminal codes, so that a user's text stays one line of text."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def quoted(text: str) -> str:
    """A user's word for an error message, cut short if it is long."""
    return repr(text if len(text) <= 100 else text[:100] + "...")


def counted(number: int, noun: str) -> str:
    plural = "plies" if noun == "ply" else noun + ("es" if noun.endswith("ch") else "s")
    return f"{number:,} {noun if number == 1 else plural}"
