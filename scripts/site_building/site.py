"""The site: every page of the manual, and a page for each file or folder that they link to.

It mirrors the project's folders, so docs/play.md is at docs/play.html.
"""

import html
import os
import re
from pathlib import Path
from typing import Final
from urllib.parse import quote

import markdown

from site_building.links import anchors, follow, headings_of, is_external, manual_pages
from site_building.listings import coloured, coloured_session, numbered
from site_building.reference import reference_text

STYLE: Final = Path(__file__).with_name("style.css")
PICTURES: Final = (".gif", ".jpg", ".png", ".svg")
COLOURERS: Final = {"python": coloured, "pycon": coloured_session}
PAGE: Final = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="stylesheet" href="{style}">
<main>
{body}
</main>
<nav>{navigation}</nav>
</html>
"""


class Site:
    def __init__(self, project: Path) -> None:
        self.project = project.resolve()
        self.reference = self.project / "docs" / "api.md"  # made here, and not a real file
        self.home, *pages = manual_pages(self.project)
        guide = [page for page in pages if page.parent.name == "guide"]
        self.guide = sorted(guide, key=lambda page: page.name != "README.md")
        titles = {page: title_of(page) for page in pages}
        manual = sorted((page for page in pages if page not in guide), key=titles.__getitem__)
        self.menu = {
            "Guide": {page: titles[page] for page in self.guide},
            "Manual": {page: titles[page] for page in manual},
            "Code": {self.reference: "API reference", self.project / "pawnstar": "Source"},
        }
        self.wanted = [self.home]  # grows as links are made

    def build(self) -> dict[Path, bytes]:
        """Each file of the site, by its path within it. A broken link is a `ValueError`."""
        files = {Path(STYLE.name): STYLE.read_bytes()}
        for source in self.wanted:
            try:
                files[self.place_of(source)] = self.render(source)
            except ValueError as error:
                raise ValueError(f"{source.relative_to(self.project)}: {error}") from None
        return files

    def place_of(self, source: Path) -> Path:
        place = source.relative_to(self.project)
        if source.is_dir():
            return place / "files.html"
        if source.suffix == ".md":
            return place.with_name("index.html" if place.stem == "README" else f"{place.stem}.html")
        return place.with_name(f"{place.name}.html") if is_text(source) else place

    def address(self, target: Path, page: Path) -> str:
        """How `page` refers to `target`, which thereby joins the site."""
        if target not in self.wanted:
            self.wanted.append(target)
        return relative(self.place_of(target), self.place_of(page))

    def link(self, text: str, target: Path, page: Path) -> str:
        current = ' aria-current="page"' if target == page else ""
        return f'<a href="{self.address(target, page)}"{current}>{html.escape(text)}</a>'

    def render(self, source: Path) -> bytes:
        title = source.relative_to(self.project).as_posix()
        if source == self.reference:
            title, body = "API reference", self.article(source, reference_text(self.project))
        elif source.suffix == ".md":
            title = title_of(source)
            body = self.article(source, source.read_text(encoding="utf-8")) + self.onward(source)
        elif source.is_dir():
            body = self.trail(source) + self.contents(source)
        elif is_text(source):
            text = source.read_text(encoding="utf-8", errors="replace")
            body = self.trail(source) + numbered(text, source.suffix == ".py")
        else:
            return source.read_bytes()
        return PAGE.format(
            title=html.escape(title),
            style=relative(Path(STYLE.name), self.place_of(source)),
            body=body,
            navigation=self.navigation(source),
        ).encode()

    def article(self, page: Path, text: str) -> str:
        body = markdown.markdown(text, extensions=["fenced_code", "tables"], output_format="html")
        body = re.sub(r'(?s)(?<=<code class="language-)(\w+)">(.*?)(?=</code>)', code_block, body)
        body = re.sub(r'<img alt="(.*?)" src="(.*?)".*?>', lambda at: self.image(at, page), body)
        body = re.sub(r'(?s)<a href="(.*?)".*?>(.*?)</a>', lambda at: self.relink(at, page), body)
        return with_anchors(body)

    def image(self, found: re.Match[str], page: Path) -> str:
        description, address = found[1], html.unescape(found[2])
        if is_external(address):
            return description
        target, _ = follow(self.project, page, "", address)
        return f'<img alt="{description}" src="{self.address(target, page)}">'

    def relink(self, found: re.Match[str], page: Path) -> str:
        address, text = html.unescape(found[1]), found[2]
        if is_external(address):
            return found[0]
        target, anchor = follow(self.project, page, re.sub("</?code>", "`", text), address)
        return f'<a href="{self.address(target, page)}{anchor and "#" + anchor}">{text}</a>'

    def onward(self, page: Path) -> str:
        if page not in self.guide[:-1]:
            return ""
        following = self.guide[self.guide.index(page) + 1]
        return f'<p class="onward">Next: {self.link(title_of(following), following, page)}</p>'

    def trail(self, source: Path) -> str:
        """The path as a heading. Within the package, each folder of it is a link."""
        steps = [
            self.link(folder.name, folder, source)
            if folder.is_relative_to(self.project / "pawnstar")
            else html.escape(folder.name)
            for folder in reversed(source.parents)
            if self.project in folder.parents
        ]
        return f"<h1>{' / '.join([*steps, html.escape(source.name)])}</h1>"

    def contents(self, folder: Path) -> str:
        items = [
            f"<li>{self.link(path.name + '/' * path.is_dir(), path, folder)}</li>"
            for path in sorted(folder.iterdir())
            if not path.name.startswith((".", "__pycache__"))
        ]
        return f"<ul>{''.join(items)}</ul>"

    def navigation(self, page: Path) -> str:
        parts = [f"<strong>{self.link(title_of(self.home), self.home, page)}</strong>"]
        for section, titles in self.menu.items():
            parts.append(f"<h2>{section}</h2>")
            parts.extend(self.link(title, target, page) for target, title in titles.items())
        return "\n".join(parts)


def title_of(page: Path) -> str:
    return [*headings_of(page), page.stem][0].replace("`", "")


def is_text(path: Path) -> bool:
    with path.open("rb") as file:
        return path.suffix not in PICTURES and b"\0" not in file.read(1024)


def relative(target: Path, page: Path) -> str:
    return quote(Path(os.path.relpath(target, page.parent)).as_posix())


def code_block(found: re.Match[str]) -> str:
    language, code = found[1], found[2]
    if language not in COLOURERS:
        return found[0]
    return f'{language}">{COLOURERS[language](html.unescape(code))}'


def with_anchors(body: str) -> str:
    headings = re.findall(r"<h[1-6]>(.*?)</h", body)
    names = iter(anchors(html.unescape(re.sub("<.*?>", "", each)) for each in headings))
    return re.sub(r"<(h[1-6])>", lambda found: f'<{found[1]} id="{next(names)}">', body)
