"""Where a run keeps its files. Each is replaced whole, so a kill loses only work in progress."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pawnstar.lab.train.records import Records
from pawnstar.system.files import OutputFile, explained, read_bytes, starts_with


@dataclass(frozen=True)
class Folder:
    root: Path

    def shard(self, number: int) -> Path:
        return self.root / "positions" / f"{number:05}.bin"

    def shards(self) -> list[Path]:
        return sorted(self.shard(0).parent.glob("[0-9]*.bin"))

    def write_shard(self, number: int, records: Records) -> None:
        """One that is there already is of an import that was interrupted, and must be the same."""
        data = records.tobytes()
        self.create("positions")
        OutputFile(self.shard(number), lambda path: path.read_bytes() == data).write(data)

    @property
    def checkpoint(self) -> Path:
        return self.root / "checkpoint.npz"

    @property
    def net(self) -> Path:
        return self.root / "net.bin"

    @property
    def plot(self) -> Path:
        return self.root / "loss.svg"

    def create(self, inner: str = "") -> None:
        with explained("create", self.root / inner):
            (self.root / inner).mkdir(parents=True, exist_ok=True)

    def settings(self, stage: str) -> dict[str, Any]:
        """Those with which "data" or "train" began, if it has."""
        path = self.root / f"{stage}.json"
        if not path.exists():
            return {}
        try:
            return dict(json.loads(read_bytes(path, 1 << 20)))
        except (ValueError, TypeError):
            raise ValueError(f"{path} is damaged") from None

    def record(self, stage: str, settings: dict[str, Any]) -> None:
        if settings != self.settings(stage):
            self.create()
            OutputFile(self.root / f"{stage}.json", starts_with(b"{")).write(
                json.dumps(settings).encode()
            )

    def resumed(
        self, stage: str, given: dict[str, Any], defaults: dict[str, Any]
    ) -> dict[str, Any]:
        """A stage's settings: what it began with, or else what is given, or else the defaults."""
        earlier = self.settings(stage)
        given = {name: value for name, value in given.items() if value is not None}
        for name, value in given.items():
            if earlier.get(name, value) != value:
                raise ValueError(
                    f"{self.root} began with {name} {earlier[name]}, not {value}; give the same "
                    "again to resume, or use another folder"
                )
        return defaults | given | earlier
