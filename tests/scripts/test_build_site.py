import html
import re
from pathlib import Path
from urllib.parse import unquote

import pytest

import build_site
import pawnstar
from site_building.links import is_external
from site_building.site import Site

ROOT = Path(__file__).parents[2]


def test_the_site_is_whole_and_needs_no_network(tmp_path):
    assert build_site.main([str(tmp_path)]) == 0
    pages = {path: path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.html")}
    references = {
        (page.parent, page.name, tag, html.unescape(address))
        for page, text in pages.items()
        for tag, address in re.findall(r'<(\w+) [^>]*?(?:href|src)="(.*?)"', text)
    }
    for folder, name, tag, address in references:
        if is_external(address):
            assert tag == "a", f"{name} loads {address}"
            continue
        path, _, anchor = unquote(address).partition("#")
        target = (folder / path).resolve()
        assert target.is_file(), f"{name} links to {address}"
        assert not anchor or f'id="{anchor}"' in pages[target], f"{name} links to {address}"

    reference = pages[tmp_path / "docs" / "api.html"]
    assert all(f"<code>{name}</code></a></h3>" in reference for name in pawnstar.__all__)
    assert "Every legal move, in the order" in reference

    chapter = pages[tmp_path / "docs" / "guide" / "07-pruning.html"]
    line = re.search(r'pruning\.py\.html#(L\d+)"><code>may_pass<', chapter)[1]
    listing = pages[tmp_path / "pawnstar" / "search" / "original" / "pruning.py.html"]
    assert re.search(f'id="{line}">.*def.*may_pass', listing)
    assert "&lt; beta &lt;" in listing


def test_a_broken_link_stops_the_build(tmp_path):
    (tmp_path / "README.md").write_text("# Home\n\nSee [this](gone.md).\n", encoding="utf-8")
    with pytest.raises(ValueError, match=r"README\.md: there is no gone\.md"):
        Site(tmp_path).build()
