"""The ```pycon blocks of each page run as one doctest, in an empty working directory."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from pawnstar.cli import make_parser
from site_building.links import manual_pages

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```pycon\n(.*?)^```", re.MULTILINE | re.DOTALL)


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
    [page for page in manual_pages(ROOT) if ">>> " in page.read_text(encoding="utf-8")],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    attempted, failures = run_page(text, page.name)
    assert not failures, failures
    assert attempted == len(re.findall(r"^\s*>>> ", text, re.MULTILINE)), "not in a pycon block"


@pytest.mark.parametrize("command", ["play", "analyse", "board"])
def test_the_manuals_commands_are_accepted_and_it_names_every_flag(command, capsys):
    manual = (ROOT / f"docs/{command}.md").read_text(encoding="utf-8")
    parser = make_parser(command)
    examples = re.findall(rf"(?:^|\| )pawnstar ({command}\b.*)", manual, re.MULTILINE)
    assert examples
    for example in examples:
        parser.parse_args(shlex.split(example, comments=True))
    with pytest.raises(SystemExit):
        parser.parse_args([command, "--help"])
    flag = re.compile("--(?!help)[a-z0-9]+")
    assert set(flag.findall(capsys.readouterr().out)) == set(flag.findall(manual))


def test_a_wrong_example_fails_at_its_line():
    _, failures = run_page("Title\n\n```pycon\n>>> 1 + 1\n3\n```\n", "page.md")
    assert '"page.md", line 4' in failures
