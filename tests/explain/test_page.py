"""The page, as a reader uses it in a real browser."""

import html
import json
import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from pawnstar import Position
from pawnstar.explain.page import page
from pawnstar.explain.tree import watch

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
MARKUP = "</script><b>bold</b>"
# Clicks and types, and notes after each step what can be seen.
READER = """<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const rows = () => all("[role=treeitem]").filter((row) => row.offsetParent);
const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
const steps = {
  opened: () => {},
  clicked: () => rows()[1].click(),
  down: () => press("ArrowDown"),
  folded: () => rows()[1].querySelector(".fold").click(),
  sought: () => all("[data-kind=cut]")[0].click(),
};
const seen = {};
for (const [name, step] of Object.entries(steps)) {
  step();
  seen[name] = {
    rows: rows().map((row) => row.querySelector(".label").textContent),
    men: all("[data-man]").map((man) => man.dataset.man).sort(),
    reasons: all("#reasons li").map((item) => item.textContent),
    path: all("#path")[0].textContent,
    summary: all("#summary")[0].textContent,
  };
}
document.body.textContent = JSON.stringify(seen);
</script>"""


@pytest.fixture(scope="module")
def tree():
    tree = watch(Position("r3k3/8/8/3N4/8/8/7P/4K3 w"), 3, "classical", plies=3)
    return replace(tree, notes=[MARKUP])


def test_the_page_needs_nothing_else(tree):
    assert not re.search(r"https?:|\bsrc=|@import|url\(|href=(?!\"data:)", page(tree))


@pytest.mark.skipif(BROWSER is None, reason="Chromium is not installed")
def test_the_tree_folds_and_the_board_follows(tree, tmp_path):
    path = tmp_path / "tree.html"
    path.write_text(page(tree).replace("</body>", READER + "</body>"), encoding="utf-8")
    flags = ["--headless", "--no-sandbox", "--disable-gpu", f"--user-data-dir={tmp_path / 'user'}"]
    offline = ["--disable-background-networking", "--disable-component-update", "--no-first-run"]
    done = subprocess.run(
        [BROWSER, *flags, *offline, "--dump-dom", path.as_uri()],
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    body = re.search(r"<body[^>]*>(\{.*\})\s*</body>", done.stdout, re.DOTALL)
    assert body, done.stderr
    seen = json.loads(html.unescape(body[1]))

    top = ["White to move", *(child.label for child in tree.root.children)]
    check = tree.root.children[0]
    assert seen["opened"]["rows"] == seen["folded"]["rows"] == top
    assert seen["opened"]["men"] == ["Ke1", "Nd5", "Ph2", "ke8", "ra8"]
    assert seen["opened"]["summary"].endswith(MARKUP)
    assert seen["clicked"]["rows"] == [*top[:2], *(each.label for each in check.children), *top[2:]]
    assert seen["clicked"]["men"] == ["Ke1", "Nc7", "Ph2", "ke8", "ra8"]
    assert seen["clicked"]["reasons"] == [reason.text for reason in check.reasons]
    assert seen["down"]["path"] == f"1. Nc7+ {check.children[0].san}"
    assert any(text.startswith("cut: ") for text in seen["sought"]["reasons"])
    assert len(seen["sought"]["rows"]) > len(top)
