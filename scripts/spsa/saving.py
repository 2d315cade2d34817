"""A tuning run's state, its table, and writing its result into the source."""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from matches.journal import differences
from matches.settings import MatchError
from pawnstar.system.files import read_bytes, replace_file
from spsa.climbing import Constant

LARGEST_FILE = 2**20


@dataclass
class State:
    settings: dict[str, Any]
    constants: dict[str, Constant]
    pairs: int = 0

    def save(self, path: Path) -> None:
        replace_file(path, json.dumps(asdict(self), indent=1).encode())

    def resume(self, path: Path) -> None:
        """Take up what was saved, if that was for the same settings and constants."""
        if not path.exists():
            return
        data = read_bytes(path, LARGEST_FILE)
        try:
            saved = json.loads(data)
            constants = {name: Constant(**each) for name, each in saved["constants"].items()}
            settings, pairs = saved["settings"], int(saved["pairs"])
        except (ValueError, TypeError, KeyError, AttributeError):
            raise MatchError(f"{path} is damaged; choose another --out") from None
        changes = [
            *differences(settings, json.loads(json.dumps(self.settings))),
            *differences(starts(constants), starts(self.constants)),
        ]
        if changes:
            raise MatchError(f"{path} is of a run with other settings: {'; '.join(changes)}")
        self.constants, self.pairs = constants, pairs

    def table(self) -> str:
        rows = [
            f"{name:36}{each.start:8}{round(each.value):8}{each.value / each.start - 1:+8.0%}"
            for name, each in self.constants.items()
        ]
        return "\n".join([f"{f'after {2 * self.pairs:,} games':36}{'was':>8}{'is':>8}", *rows])

    def write_into(self, source: Path) -> None:
        text = read_bytes(source, LARGEST_FILE).decode()
        for name, each in self.constants.items():
            value = round(each.value)
            written = f"{value:_}" if value >= 10_000 else str(value)
            text, found = re.subn(rf"(?m)^( +{name}: i64 = )[\d_]+", rf"\g<1>{written}", text)
            if found != 1:
                raise MatchError(f"{source} has no constant called {name}")
        replace_file(source, text.encode())


def starts(constants: dict[str, Constant]) -> dict[str, int]:
    return {name: each.start for name, each in constants.items()}
