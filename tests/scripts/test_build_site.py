import html
import re
from pathlib import Path
from urllib.parse import unquote

import pytest

import build_site
import pawnstar
from site_building.links import is_external, manual_pages
from site_building.pages import Site

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "mine.txt").write_text("not the site's", encoding="utf-8")
    assert build_site.main([str(folder)]) == 0
    return folder


def read(site, name):
    return (site / name).read_text(encoding="utf-8")


def test_the_site_is_whole_and_needs_no_network(site):
    pages = {path: path.read_text(encoding="utf-8") for path in site.rglob("*.html")}
    del pages[site / "404.html"]  # only a server shows it
    references = {
        (page if address.startswith("#") else page.parent, tag, html.unescape(address))
        for page, text in pages.items()
        for tag, address in re.findall(r'<(\w+) [^>]*?(?:href|src)="(.*?)"', text)
    }
    for place, tag, address in references:
        if is_external(address):
            assert tag == "a", f"{place} loads {address}"
            continue
        path, _, anchor = unquote(address).partition("#")
        target = (place / path).resolve()
        assert target.is_file(), f"{place} links to {address}"
        assert not anchor or f'id="{anchor}"' in pages[target], f"{place} links to {address}"


def test_other_files_in_the_folder_are_left_alone(site):
    assert read(site, "mine.txt") == "not the site's"


def test_next_leads_through_every_page_and_the_guide_in_order(site):
    pages = [site / "index.html"]
    while onward := re.search('<link rel="next" href="(.*?)"', read(site, pages[-1])):
        pages.append((pages[-1].parent / onward[1]).resolve())
    assert len(set(pages)) == len(manual_pages(ROOT)) + 2  # the reference and the source
    assert [page.name for page in pages[1:3]] == ["index.html", "01-bitboards.html"]


def test_the_reference_has_every_name_in_its_contents(site):
    reference = read(site, "docs/api.html")
    contents = re.findall(r'href="#pawnstar\.[\w.]*?(\w+)" class="md-nav__link"', reference)
    assert {*pawnstar.__all__, "analyse_games", "legal_moves"} <= set(contents)
    assert "Every legal move, in the order" in reference


def test_a_link_to_a_definition_leads_to_its_line(site):
    chapter = read(site, "docs/guide/07-pruning.html")
    line = re.search(r'pruning\.py\.html#([\w-]+)"><code>null_move_applies<', chapter)[1]
    listing = read(site, "pawnstar/search/original/pruning.py.html")
    assert re.search(f'id="{line}">.*def.*null_move_applies', listing)


def test_the_search_works_without_a_server(browser, site):
    browser.open(f"{(site / 'index.html').as_uri()}?q=zugzwang")
    browser.wait_for(".md-search-result__link[href*='07-pruning.html']")


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("--hide-opinion", "docs/play.html"),
        ("--no-open", "docs/board.html"),
        ("Score", "Score"),
        ("legal_moves", "Position.legal_moves"),
        ("Engine.search", "Engine.search"),
    ],
)
def test_the_search_puts_a_flag_or_a_public_name_first(browser, site, query, first):
    browser.open(f"{(site / 'index.html').as_uri()}?q={query}")
    browser.wait_for(".md-search-result__link")
    page, part, *_ = browser.each(".md-search-result__link", "href")
    assert first in page or (part.endswith(first) and "api.html" in page)


def test_the_copy_button_leaves_out_prompts_and_output(browser, site):
    browser.open(site / "docs" / "library.html")
    taking = "(event) => (window.copied = document.activeElement.value)"
    browser.value(f"document.addEventListener('copy', {taking})")
    browser.click("[data-md-type=copy]")
    copied = browser.value("window.copied")
    assert copied.startswith("from pawnstar import") and "\n    result = engine" in copied
    assert copied.endswith("outcome())") and "mate 1" not in copied


def test_a_broken_link_stops_the_build_unless_it_is_code(tmp_path):
    page = tmp_path / "README.md"
    page.write_text("# Home\n\n```\n[this](gone.md)\n```\n", encoding="utf-8")
    assert Site(tmp_path).read(page) == page.read_bytes().replace(b"\r", b"")
    page.write_text("# Home\n\nSee [this](gone.md).\n", encoding="utf-8")
    with pytest.raises(ValueError, match=r"README\.md: there is no gone\.md"):
        Site(tmp_path).contents()
