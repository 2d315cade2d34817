"""Putting a page together. It needs no other file, and users' text reaches it only as JSON."""

import json
from pathlib import Path
from typing import Final

SHARED: Final = Path(__file__).parent
# For a page on which a game is stepped through, and moves are made.
STAGE: Final = (SHARED / "stage.css", SHARED / "stage.js", SHARED / "moving.js")
HEAD: Final = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src data:;{connections} style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{style}</style>
<script type="module">
{script}</script>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
{body}"""


def document(title: str, folder: Path, *names: str | Path, is_served: bool = False) -> str:
    """A page of the shared files and these. Its script waits for the data that is to follow.

    HTML needs no closing tags, so the page is whole after each piece of data that is added.
    """
    paths = [SHARED / "style.css", SHARED / "elements.js", SHARED / "board.js"]
    paths += [folder / name for name in names]

    def joined(suffix: str) -> str:
        return "".join(path.read_text(encoding="utf-8") for path in paths if path.suffix == suffix)

    return HEAD.format(
        connections=" connect-src 'self';" * is_served,
        title=title,
        style=joined(".css"),
        script=joined(".js"),
        body=joined(".html"),
    )


def data_element(data: object) -> str:
    # With no "<" in it, nothing in the data can end its element.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json">{text}</script>\n'


def is_page(path: Path, title: str) -> bool:
    """Whether a file is one of our pages with this title."""
    with path.open("rb") as file:
        start = file.read(len(HEAD) + len(title)).replace(b"\r", b"")
    ours = HEAD.partition("</title>")[0].format(connections="", title=title)
    return start.startswith(ours.encode())
