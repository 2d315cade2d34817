"""Where a run keeps its files. Each is replaced whole, so a kill loses only work in progress."""

import json
from dataclasses import dataclass
from pathlib import Path

from pawnstar.system.files import explained, read_bytes, replace_file


@dataclass(frozen=True)
class Folder:
    root: Path

    def games(self, shard: int) -> Path:
        return self.root / "games" / f"{shard:05}.txt"

    def positions(self, shard: int) -> Path:
        return self.root / "positions" / f"{shard:05}.bin"

    def position_files(self) -> list[Path]:
        return sorted(self.positions(0).parent.glob("[0-9]*.bin"))

    @property
    def checkpoint(self) -> Path:
        return self.root / "checkpoint.npz"

    @property
    def net(self) -> Path:
        return self.root / "net.bin"

    @property
    def picture(self) -> Path:
        return self.root / "loss.svg"

    def create(self) -> None:
        for path in (self.games(0).parent, self.positions(0).parent):
            with explained("create", path):
                path.mkdir(parents=True, exist_ok=True)

    def hold_to(self, command: str, settings: dict[str, float]) -> None:
        """Record a command's settings, or refuse to resume its work with others."""
        path = self.root / f"{command}.json"
        if not path.exists():
            replace_file(path, json.dumps(settings).encode())
        try:
            earlier = dict(json.loads(read_bytes(path, 1 << 20)))
        except (ValueError, TypeError):
            raise ValueError(f"{path} is damaged") from None
        for name, value in settings.items():
            if earlier.get(name) != value:
                raise ValueError(
                    f"`{command}` began in {self.root} with {name} {earlier.get(name)}, not "
                    f"{value}; give the same again to resume, or use another folder"
                )
