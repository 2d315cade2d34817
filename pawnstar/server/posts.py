"""What the page has posted. Nothing in it is trusted to be of the right kind."""

import json
from typing import TypeVar

from pawnstar.system.checking import require_whole
from pawnstar.system.text import quoted

Choice = TypeVar("Choice")


class Post:
    def __init__(self, body: bytes) -> None:
        try:
            self.fields = dict(**json.loads(body))
        except (ValueError, TypeError, RecursionError):
            raise ValueError("the request is not an object in JSON") from None

    def text(self, name: str) -> str:
        if not isinstance(value := self.fields.get(name), str):
            raise ValueError(f"the request has no text for {name}")
        return value

    def whole(self, name: str, least: int, most: int) -> int:
        require_whole(name, self.fields.get(name), least, most)
        return int(self.fields[name])

    def switch(self, name: str) -> bool:
        return self.fields.get(name) is True

    def choice(self, name: str, choices: dict[str, Choice]) -> Choice:
        if (text := self.text(name)) not in choices:
            raise ValueError(f"{name} is one of {', '.join(choices)}, not {quoted(text)}")
        return choices[text]
