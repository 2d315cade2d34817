"""The review, as a player uses it in a real browser."""

import re

import chess
import pytest
from browser import LAPTOP, PHONE

from pawnstar import Engine, Limits
from pawnstar.analysis.review import Reviewer
from pawnstar.interop.pgn.splitting import split_games
from pawnstar.pages.review import review_heading
from pawnstar.terminal.records import written_game

MARKUP = "</script><img src=x onerror=alert(1)><!--"
SCHOLAR = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"
SPECIAL = "r3k3/1P6/8/8/2p5/8/3P4/4K2R w Kq -", "d4 cxd3 O-O d2 b8=N Rxb8"
GAMES = f"""\
[White "{MARKUP}"] [Black "Me"] 1. e4 {{{MARKUP}}} {SCHOLAR[3:]} 1-0
[White "Broken"] [Black "Me"] 1. e5 *
[White "Me"] [FEN "{SPECIAL[0]}"] {SPECIAL[1]} *
[White "Me"] [FEN "7k/P7/6K1/8/8/8/8/8 w - -"] 1. a8=N *
[White "Nobody"] *
"""


@pytest.fixture(scope="module")
def elements():
    with Engine(evaluator="classical", search="modern", hash_megabytes=1) as engine:
        games = split_games(GAMES.splitlines(), pytest.fail)
        return [written_game(Reviewer(Limits(depth=2)), "page", engine, game)[1] for game in games]


@pytest.fixture
def show(browser, elements, tmp_path):
    def show(*numbers, **settings):
        path = tmp_path / "review.html"
        text = review_heading() + "".join(elements[number - 1] for number in numbers)
        path.write_text(text, encoding="utf-8")
        browser.open(path, **settings)

    return show


def men_after(moves, fen=chess.STARTING_FEN):
    board = chess.Board(fen)
    for move in moves:
        board.push_san(move)
    return {man.symbol() + chess.square_name(square) for square, man in board.piece_map().items()}


def test_the_page_needs_nothing_else():
    assert not re.search(r"https?:|\bsrc=|@import|url\(|href=(?!\"data:|\"#)", review_heading())


def test_the_list_leads_to_each_game_and_text_stays_text(browser, show):
    show(1, 2, 3, 4, 5)
    rows = browser.each("#games li")
    assert (len(rows), MARKUP in rows[0], "1. e5 is illegal" in rows[1]) == (5, True, True)
    browser.click("#games a", "Wayward Queen Attack")
    browser.wait_for("#coach")
    browser.press("ArrowRight")
    assert browser.text("#title") == f"{MARKUP} \u2013 Me, 1-0"
    assert browser.text("blockquote") == MARKUP
    assert browser.value("document.images.length") == 0
    assert browser.each("#bar", "className") == ["flipped"]  # "Me" is in most of the games
    browser.click("#to-list")
    browser.click("#games a", "Nobody")
    browser.wait_for("#coach")
    assert "no moves" in browser.text("#coach")


def test_keys_step_through_castling_en_passant_and_promotion(browser, show):
    show(3)
    moves = SPECIAL[1].split()
    for ply in range(len(moves) + 2):
        assert browser.men() == men_after(moves[:ply], SPECIAL[0])
        browser.press("ArrowRight")
    browser.press("Home")
    assert browser.men() == men_after([], SPECIAL[0])


def test_a_key_moment_has_its_arrows_its_reason_and_both_lines(browser, show):
    show(1)
    assert "Blunders ?? 0 1" in browser.text("#summary")
    browser.click(".moment", "Allows mate in 1")
    assert "3... Nf6?? is a blunder" in browser.text("#coach")
    played, better = browser.each("[data-arrow]", "dataset.arrow")
    assert played == "g8f6" != better
    browser.press("b")
    assert browser.men() == men_after([*SCHOLAR.split()[:5], better])
    browser.click("#reply button", "Qxf7#")
    assert browser.men() == men_after(SCHOLAR.split())
    browser.press("ArrowLeft")
    assert browser.men() == men_after(SCHOLAR.split()[:6])


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_the_board_the_buttons_and_the_graph_step_by_finger_or_mouse(browser, show, size):
    def is_at(ply):
        return browser.men() == men_after(SCHOLAR.split()[:ply])

    show(1, size=size)
    browser.click("#board", across=0.9)
    browser.click("[aria-label=Forward]")
    assert is_at(2)
    browser.drag(*(browser.point("#board", across=across) for across in (0.2, 0.5, 0.9)))
    assert is_at(1)
    assert all(map(browser.is_in_view, ("#board", "#controls", "#coach h2")))
    assert browser.value("document.documentElement.scrollWidth") <= size[0]
    browser.click("#chart", across=4 / 7)
    assert is_at(4)


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_trying_again_on_the_board(browser, show, size):
    def square(name):  # Black is at the bottom
        across, down = "hgfedcba".index(name[0]), int(name[1]) - 1
        return browser.point("#board", across=(across + 0.5) / 8, down=(down + 0.5) / 8)

    show(1, size=size)
    browser.click('[aria-label="Try Black\'s errors again"]')
    while "3... Nf6?? was a blunder" not in browser.text("#coach"):
        browser.click("#coach button", "Skip")
    assert browser.men() == men_after(SCHOLAR.split()[:5])
    assert not browser.each(".moment, #bar")  # they would give the answer away
    browser.drag(square("a7"))
    browser.drag(square("a6"))
    assert "3... a6?? is a blunder #1 Allows mate in 1." in browser.text("#coach")
    browser.click('[aria-label="Last move"]')
    assert browser.men() == men_after([*SCHOLAR.split()[:5], "a6", "Qxf7#"])
    browser.click("#coach button", "Try another")
    browser.drag(square("g7"), square("g5"), square("g6"))
    assert browser.text("#coach").startswith("Yes! 3... g6 is")
    browser.click("#coach button", "Done")
    assert browser.each(".moment")


def test_trying_again_by_keyboard_and_choosing_a_promotion(browser, show):
    show(4)
    browser.press("n", "t", "Tab", *"Qa1", "Enter")
    assert "not a legal move" in browser.text("#coach")
    browser.press(*"a8r", "Enter")
    assert browser.text("#coach").startswith("Yes! 1. a8=R# is")
    browser.press("t")
    browser.drag(*(browser.point("#board", across=0.06, down=down) for down in (0.19, 0.06)))
    browser.click("#coach button", "Knight")
    assert "is the move of the game" in browser.text("#coach")


def test_the_dark_is_dark(browser, show):
    def brightness(scheme):
        show(1, scheme=scheme)
        return int(
            browser.value("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0]
        )

    assert brightness("dark") < 50 < 200 < brightness("light")
