"""The pages, as a reader uses them in a real browser."""

import re
from dataclasses import replace

import pytest
from browser import LAPTOP, PHONE

from pawnstar import Position
from pawnstar.evaluation.choice import make_evaluator
from pawnstar.explain.page import page, worth_page
from pawnstar.explain.tree import watch
from pawnstar.explain.worth import pawns_of_men
from pawnstar.search.choice import SearchChoice

CHOICE = SearchChoice("modern", "classical")
MARKUP = "</script><b>bold</b>"
FORK = Position("r3k3/8/8/3N4/8/8/7P/4K3 w")


@pytest.fixture(scope="module")
def tree():
    return replace(watch(FORK, 3, CHOICE, plies=4), notes=[MARKUP])


@pytest.fixture
def show(browser, tmp_path):
    def show(text, **settings):
        (tmp_path / "page.html").write_text(text, encoding="utf-8")
        browser.open(tmp_path / "page.html", **settings)

    return show


def best_line(branch):
    return [
        label for child in branch.children if child.best for label in (child.san, *best_line(child))
    ]


def test_the_page_needs_nothing_else(tree):
    assert not re.search(r"https?:|\bsrc=|@import|url\(|href=(?!\"data:)", page(tree))


def test_only_the_best_line_is_marked_and_it_is_open(browser, show):
    tree = watch(Position("7k/8/5K2/8/8/8/8/R7 w"), 3, CHOICE, plies=3)
    show(page(tree))
    labels = browser.each(".best .label", "textContent")
    assert [label.split()[-1] for label in labels[1:]] == tree.pv == best_line(tree.root)
    assert len(browser.each(".row:not(.best) .tag[data-tone=result]")) > 0  # exact, but not best
    browser.press("b", "b")
    assert browser.text("#path") == "1. " + " ".join(tree.pv[:2])


@pytest.mark.parametrize(
    ("fen", "line"),
    [
        ("r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq -", "Nf6+ gxf6 Bxf7#"),
        ("6k1/pp4p1/2p5/2bp4/8/P5Pb/1P3rrP/2BRRN1K b - -", "Rg1+ Kxg1 Rxf1#"),
        ("7k/8/5K2/8/8/8/8/R7 w - -", "Kf7 Kh7 Rh1#"),
    ],
)
def test_a_mate_in_two_is_in_the_heading_and_in_the_tree(fen, line):
    tree = watch(Position(fen), 3, SearchChoice("original", "classical"), plies=9)
    assert tree.summary()[0].endswith(f"score #2: {line}")
    assert best_line(tree.root) == line.split()
    assert [tree.score_text(child) for child in tree.root.children if child.best] == ["#-2"]


def test_the_tree_folds_and_the_board_follows(browser, show, tree):
    show(page(tree))
    check = tree.root.children[0]
    assert browser.men() == {"Ke1", "Nd5", "Ph2", "ke8", "ra8"}
    assert browser.text("#summary").startswith(MARKUP)
    browser.click("[aria-level='2'] .fold")
    assert browser.each(".label", "textContent")[1:] == [each.label for each in tree.root.children]
    assert browser.men() == {"Ke1", "Nc7", "Ph2", "ke8", "ra8"}
    assert browser.each("#reasons li") == [reason.text for reason in check.reasons]
    browser.click("[aria-level='2']")
    browser.press("ArrowDown")
    assert browser.text("#path") == f"1. Nc7+ {check.children[0].san}"


@pytest.mark.parametrize("size", [PHONE, LAPTOP, (1024, 550)])
def test_one_key_finds_each_cut_and_its_reason_is_in_view(browser, show, tree, size):
    show(page(tree), size=size)
    paths = []
    for key in "ccnp":
        browser.press(key)
        assert "cut: " in browser.text("#reasons")
        assert all(map(browser.is_in_view, ("#reasons", "#board", "[aria-selected=true] .label")))
        paths.append(browser.text("#path"))
    assert (len(set(paths)), paths[1]) == (3, paths[3])


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_no_tag_is_beyond_the_edge(browser, show, size):
    show(page(watch(Position(), 7, CHOICE, plies=7)), size=size)
    edge = browser.each("main", "clientWidth")[0]
    assert max(browser.each(".row .tag", "getBoundingClientRect().right")) <= edge


def test_the_legend_explains_every_tag(browser, show, tree):
    show(page(tree))
    browser.click("#legend summary")
    assert {"alpha", "beta", "≥ ≤", *browser.each("[data-kind]", "dataset.kind")} < {
        *browser.each("dt")
    }
    assert all(browser.each("#meanings dd"))


def test_each_man_has_its_worth_on_the_board(browser, show):
    evaluator = make_evaluator("classical")
    show(worth_page(evaluator, FORK), size=PHONE)
    drawn = dict(
        zip(
            browser.each(".worth", "dataset.square"),
            browser.each(".worth", "textContent"),
            strict=True,
        )
    )
    worth = pawns_of_men(evaluator, FORK)
    assert drawn == {square.name.lower(): f"{pawns:.1f}" for square, pawns in worth.items()}
    assert browser.is_in_view("#board")
