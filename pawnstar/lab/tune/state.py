"""A tuning run's state, its table, and writing its result into the source."""

import json
import re
from collections.abc import Collection
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from pawnstar.lab.match.journal import differences
from pawnstar.lab.match.settings import MatchError
from pawnstar.lab.tune.renamed import RENAMED
from pawnstar.lab.tune.spsa import Constant
from pawnstar.system.files import OutputFile, read_bytes

LARGEST_FILE = 2**20


@dataclass
class State:
    settings: dict[str, Any]
    constants: dict[str, Constant]
    pairs: int = 0

    def resume(self, path: Path, on_offer: Collection[str]) -> None:
        """Take up what was saved, if that was for the same settings.

        It goes on with its own constants and their values, even if the engine has changed since.
        """
        if not path.exists():
            return
        data = read_bytes(path, LARGEST_FILE)
        try:
            saved = json.loads(data)
            constants = {
                name if name in on_offer else RENAMED.get(name, name): Constant(**each)
                for name, each in saved["constants"].items()
            }
            settings, pairs = saved["settings"], int(saved["pairs"])
        except (ValueError, TypeError, KeyError, AttributeError):
            raise MatchError(f"{path} is damaged; choose another --out") from None
        changes = list(differences(settings, json.loads(json.dumps(self.settings))))
        # A folder of an earlier release does not say which constants were asked for.
        changes = [each for each in changes if "only" in settings or not each.startswith("only ")]
        if changes:
            raise MatchError(f"{path} is of a run with other settings: {'; '.join(changes)}")
        self.constants, self.pairs = constants, pairs

    def as_bytes(self) -> bytes:
        return json.dumps(asdict(self), indent=1).encode()

    def table(self) -> str:
        rows = [
            f"{name:36}{each.start:8}{round(each.value):8}{each.value / each.start - 1:+8.0%}"
            for name, each in self.constants.items()
        ]
        return "\n".join([f"{f'after {2 * self.pairs:,} games':36}{'was':>8}{'is':>8}", *rows])

    def write_into(self, source: Path) -> None:
        file, text = constants_file(source), read_bytes(source, LARGEST_FILE).decode()
        for name, each in self.constants.items():
            value = round(each.value)
            written = f"{value:_}" if value >= 10_000 else str(value)
            text, found = re.subn(rf"(?m)^( +{name}: i64 = )[\d_]+", rf"\g<1>{written}", text)
            if not found:
                print(f"{source} has no constant called {name}")
        file.write(text.encode())


def constants_file(path: Path) -> OutputFile:
    if b"\nclass Constants:" not in read_bytes(path, LARGEST_FILE):
        raise MatchError(f"{path} is not the file of the search's constants")
    return OutputFile(path, is_ours=lambda path: True)
