"""The ```pycon blocks of each page run as one doctest, in an empty working directory."""

import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```pycon\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples_only(text):
    """Everything else is blanked, so that a failure has the line number of the page."""
    kept = ""
    for block in BLOCK.finditer(text):
        kept += "\n" * (text.count("\n", 0, block.start(1)) - kept.count("\n")) + block[1]
    return kept


def run_page(text, name):
    test = doctest.DocTestParser().get_doctest(examples_only(text), {}, name, name, 0)
    report = []
    results = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(
        test, out=report.append
    )
    return results.attempted, "".join(report)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if ">>> " in page.read_text(encoding="utf-8")],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    attempted, failures = run_page(text, page.name)
    assert not failures, failures
    assert attempted == len(re.findall(r"^\s*>>> ", text, re.MULTILINE)), "not in a pycon block"


def test_a_wrong_example_fails_at_its_line():
    _, failures = run_page("Title\n\n```pycon\n>>> 1 + 1\n3\n```\n", "page.md")
    assert '"page.md", line 4' in failures
