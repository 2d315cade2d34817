"""Source code as HTML."""

import html
import keyword
import re
from typing import Final

TOKEN: Final = re.compile(
    "|".join(
        [
            r"(?P<comment>#[^\n]*)",
            r'(?P<string>"""(?s:.*?)"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\')',
            r"(?P<defined>(?:(?<=\bdef )|(?<=\bclass ))\w+)",
            rf"(?P<keyword>\b(?:{'|'.join(keyword.kwlist)})\b)",
            r"(?P<number>\b\d[\w.]*)",
            r"\w+|(?s:.)",
        ]
    )
)


def coloured(python: str) -> str:
    """No span crosses the end of a line, so the result can be split into lines."""
    return "".join(
        "\n".join(marked(token.lastgroup, line) for line in token[0].split("\n"))
        for token in TOKEN.finditer(python)
    )


def marked(kind: str | None, text: str) -> str:
    escaped = html.escape(text, quote=False)
    return f'<span class="{kind}">{escaped}</span>' if kind else escaped


def coloured_session(session: str) -> str:
    """What is typed at Python's prompt, and what it answers."""
    return "\n".join(
        marked("prompt", line[:4]) + coloured(line[4:])
        if line.startswith((">>> ", "... "))
        else marked("answer", line)
        for line in session.split("\n")
    )


def numbered(text: str, is_python: bool) -> str:
    """A whole file, with an anchor for each line."""
    lines = (coloured(text) if is_python else marked(None, text)).removesuffix("\n").split("\n")
    rows = "".join(f'<span id="L{number}">{line}\n</span>' for number, line in enumerate(lines, 1))
    return f'<pre class="listing"><code>{rows}</code></pre>'
