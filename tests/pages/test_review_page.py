"""The review, as a player uses it in a real browser."""

import re

import chess
import pytest
from browser import LAPTOP, PHONE

from pawnstar import Engine, Limits, Position
from pawnstar.analysis.review import Reviewer
from pawnstar.interop.pgn.splitting import split_games
from pawnstar.pages.review import review_heading
from pawnstar.terminal.records import written_game

MARKUP = "</script><img src=x onerror=alert(1)><!--"
SCHOLAR = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"
SPECIAL = "r3k3/1P6/8/8/2p5/8/3P4/4K2R w Kq -", "d4 cxd3 O-O d2 b8=N Rxb8"
QUEENS = "6k1/5ppp/8/3Q4/8/5Q2/1r6/6K1 w - -"
GAMES = f"""\
[White "{MARKUP}"] [Black "Me"] 1. e4 {{{MARKUP}}} {SCHOLAR[3:]} 1-0
[White "Broken"] [Black "Me"] 1. e5 *
[White "Me"] [FEN "{SPECIAL[0]}"] {SPECIAL[1]} *
[White "Me"] [FEN "7k/P7/6K1/8/8/8/8/8 w - -"] 1. a8=N *
[White "Nobody"] *
[White "Me"] [FEN "{QUEENS}"] 1. Qdf5 ( 1. Qa8+ {{ or so }} Rb8
( 1... -- 2. Qxg8 ) 2. Qxb8# ) ( 1. Qfxf7+ Kh8 2. Qf8# ( 2. Qd8# ) ) *
[White "Me"] [Variant "Chess960"] [FEN "4k3/6pp/8/8/8/q7/1P6/1K5R w H -"] 1. O-O *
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
    square = browser.square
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
    browser.press("n", "t", *"Qa1", "Enter")
    assert "not a legal move" in browser.text("#coach")
    browser.press(*"a8r", "Enter")
    assert browser.text("#coach").startswith("Yes! 1. a8=R# is")
    browser.press("t")
    browser.drag(*(browser.point("#board", across=0.06, down=down) for down in (0.19, 0.06)))
    browser.click("#promotion button", "Knight")
    assert "is the move of the game" in browser.text("#coach")


@pytest.mark.parametrize(
    "typed", ["Qd5-f5", "Qdf5", "qdf5", "d5f5", "Q5f5", "1. ♕d5-f5!", "Qf5", "Qb5-f5", "f5", "O-O"]
)
def test_a_typed_move_is_read_as_the_terminal_reads_it(browser, show, typed):
    try:
        expected = f"1. {Position(QUEENS).san(typed)}"
    except ValueError as error:
        expected = "could be Q" if "ambiguous" in str(error) else "not a legal move"
    show(6)
    browser.press("n", "t", *typed, "Enter")
    assert expected in browser.text("#coach")
    assert browser.each("#board .edge", "textContent")[0] == "8"  # f has not turned the board


def test_the_games_own_variations_are_shown_and_the_keys_keep_to_a_line(browser, show):
    show(6)
    browser.press("ArrowRight")
    lines = [" ".join(each.split()) for each in browser.each("[id^=variation] *", "textContent")]
    assert "|".join(lines) == (
        "The game's variation|1. Qa8+|Rb8|2. Qxb8#|or so -- 2. Qxg8|"
        "The game's variation|1. Qfxf7+|Kh8|2. Qf8#|or then|2. Qd8#"
    )
    browser.press("v", "End")
    assert browser.men() == men_after(["Qa8", "Rb8", "Qxb8"], QUEENS)
    browser.reload()
    assert browser.men() == men_after(["Qa8", "Rb8", "Qxb8"], QUEENS)
    browser.press("Home")
    assert browser.men() == men_after(["Qa8"], QUEENS)
    browser.press("v", "v")
    assert browser.men() == men_after(["Qfxf7", "Kh8", "Qd8"], QUEENS)


def test_a_key_enters_only_a_line_that_is_shown(browser, show):
    show(1)
    for _ in SCHOLAR.split():
        for key in "rb":
            before = browser.men()
            browser.press(key)
            assert bool(browser.each(".line [aria-current]")) == (browser.men() != before)
            browser.press("Escape")
        browser.press("ArrowRight")


@pytest.mark.parametrize("target", ["g1", "h1"])
def test_chess960_castling_is_drawn_and_dragged_as_the_kings_move(browser, show, target):
    show(7)
    browser.press("n")
    assert browser.each("[data-arrow]", "dataset.arrow")[0] == "b1g1"
    browser.press("t")
    browser.drag(browser.square("b1"), browser.square(target))
    assert "O-O?? is the move of the game" in browser.text("#coach")


def test_a_long_header_covers_nothing_and_one_game_is_one(browser, show):
    show(1)
    browser.value("(document.getElementById('title').textContent = 'A long name '.repeat(40))")
    boxes = browser.each("#review header, #stage, #chart", "getBoundingClientRect().toJSON()")
    assert boxes[0]["left"] >= boxes[1]["right"] and boxes[1]["bottom"] <= boxes[2]["top"]
    assert all(map(browser.is_in_view, ("#controls", "#chart")))
    show(2)
    assert browser.text("#list-title") == "1 game"


@pytest.mark.parametrize("browser", ["Chromium"], indirect=True)
def test_the_dark_is_dark(browser, show):
    def brightness(scheme):
        show(1, scheme=scheme)
        return int(
            browser.value("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0]
        )

    assert brightness("dark") < 50 < 200 < brightness("light")
