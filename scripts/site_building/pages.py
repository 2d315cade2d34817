"""The site's pages: the manual, and one for each file or folder that is linked to.

The manual's links are those that work on GitHub. The site mirrors the project's folders, so that
docs/play.md is at docs/play.html, and a link to the source only needs its ending changed.
"""

import os
import re
from functools import partial
from pathlib import Path
from typing import Final

from site_building import generated
from site_building.links import FENCED, LINK, follow, is_external, manual_pages

PICTURES: Final = (".gif", ".jpg", ".png", ".svg")
LINK_OUTSIDE_CODE: Final = re.compile(f"{FENCED.pattern}|{LINK.pattern}", FENCED.flags)


class Site:
    def __init__(self, project: Path) -> None:
        self.project = project
        self.reference = project / "docs" / "api.md"  # made here, and not a real file
        self.manual = manual_pages(project)
        self.wanted = [*self.manual, self.reference, project / "pawnstar"]  # links add to it

    def menu(self) -> list[object]:
        """The guide by its files' names, and the manual in the order of the README's table."""
        home, *pages = map(self.name_of, self.manual)
        guide = [page for page in pages if page.startswith("docs/guide/")]
        table = (self.project / home).read_text(encoding="utf-8").partition("## The manual")[2]
        manual = [page for page in pages if page not in guide]
        return [
            {"Home": home},
            {"Guide": sorted(guide, key=lambda page: not page.endswith("README.md"))},
            {"Manual": sorted(manual, key=lambda page: (page not in table, table.find(page)))},
            self.name_of(self.reference),
            {"Source": self.name_of(self.project / "pawnstar")},
        ]

    def contents(self) -> dict[str, bytes]:
        """Each page and picture, by its name. A broken link is a `ValueError`."""
        found = {}
        for source in self.wanted:
            try:
                found[self.name_of(source)] = self.read(source)
            except ValueError as error:
                raise ValueError(f"{source.relative_to(self.project)}: {error}") from None
        return found

    def name_of(self, source: Path) -> str:
        name = source.relative_to(self.project).as_posix()
        if source.is_dir():
            return f"{name}/files.md"
        return f"{name}.md" if is_listed(source) else name

    def read(self, source: Path) -> bytes:
        if source == self.reference:
            text = generated.reference()
        elif source.is_dir():
            text = generated.contents(self.project, source)
        elif source.suffix == ".md":
            text = source.read_text(encoding="utf-8")
        elif is_listed(source):
            text = generated.listing(self.project, source)
        else:
            return source.read_bytes()
        page = self.project / self.name_of(source)
        return LINK_OUTSIDE_CODE.sub(partial(self.relink, page), text).encode()

    def relink(self, page: Path, found: re.Match[str]) -> str:
        text, address = found["text"], found["address"]
        if address is None or is_external(address):
            return found[0]
        target, place = follow(self.project, page, text, address)
        if target not in self.wanted:
            self.wanted.append(target)
        path = Path(os.path.relpath(self.project / self.name_of(target), page.parent)).as_posix()
        anchor = f"line-0-{place}" if isinstance(place, int) else place
        return f"[{text}]({path}{anchor and '#' + anchor})"


def is_listed(path: Path) -> bool:
    """Whether it is text that is shown as it stands, with numbered lines."""
    return path.suffix not in (".md", *PICTURES) and b"\0" not in path.read_bytes()[:1024]
