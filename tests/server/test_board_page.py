"""The board, as a player uses it in a real browser."""

import io

import chess
import chess.pgn
import pytest
from browser import LAPTOP, PHONE

MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(autouse=True)
def leave_the_page_before_its_server_ends(browser, start):
    yield
    browser.open("about:blank")


def men_on(board):
    return {man.symbol() + chess.square_name(square) for square, man in board.piece_map().items()}


def saved_board(folder):
    texts = [path.read_text() for path in folder.glob("*.pgn")]
    return chess.pgn.read_game(io.StringIO(texts[0])).end().board() if texts else chess.Board()


def choose(browser, **values):
    browser.wait_for("#choices")
    for name, value in values.items():
        browser.value(f"(document.getElementById('choices').elements.{name}.value = '{value}')")
    browser.click("#choices button")
    browser.wait_for("#status")


def follow(browser, selector, text):
    """In this tab, where a click would open another."""
    browser.wait_for(selector, text)
    links = dict(zip(browser.each(selector), browser.each(selector, "href"), strict=True))
    browser.open(links[text])


@pytest.mark.parametrize(("size", "kind"), [(LAPTOP, "usual"), (PHONE, "chess960")])
def test_a_whole_game_and_its_review(browser, start, tmp_path, size, kind):
    """The king walks out, so that it is soon over."""
    browser.open(start().address, size=size)
    choose(browser, side="black", level=13, clock="10+1", start=kind)
    while True:
        browser.wait_until(lambda: "thinking" not in browser.text("#status"))
        board = saved_board(tmp_path)
        if board.ply() == 3:
            browser.reload()
            browser.wait_for("#status", "Your move")
        assert browser.men() == men_on(board)
        if "Your move" not in browser.text("#status"):
            break
        move = min(
            board.legal_moves, key=lambda m: (m.from_square != board.king(False), m.to_square)
        )
        origin, target = (browser.square(move.uci()[at : at + 2]) for at in (0, 2))
        for gesture in [(origin, target)] if board.ply() % 4 == 1 else [(origin,), (target,)]:
            browser.drag(*gesture)
        if move.promotion:
            browser.click("#promotion button", "Queen")
        browser.wait_until(lambda then=board: len(browser.each("#moves .move")) > then.ply())
    assert browser.text("#status").endswith(f"{board.result(claim_draw=True)}.")
    assert all(map(browser.is_in_view, ("#board", "#controls", "#top", "#bottom")))
    assert browser.value("document.documentElement.scrollWidth") <= size[0]
    follow(browser, "#review-game", "Review the game")
    browser.wait_for("#summary", "Accuracy")
    browser.press("End")
    assert browser.men() == men_on(board)


def test_a_game_by_keyboard_alone(browser, start, tmp_path):
    def use(name):
        browser.wait_for("button, summary", name)
        for _ in range(60):
            if browser.value("document.activeElement.textContent") == name:
                return browser.press("Enter")
            if browser.each("#side :is(a, button, summary)", "matches(':focus')")[-1]:
                browser.value("document.getElementById('tab-play').focus()")  # round again
            else:
                browser.press("Tab")
        raise AssertionError(name)

    browser.open(start("7k/P7/6K1/8/8/8/8/8 w").address)
    use("Play from here")
    browser.wait_for("#choices button:focus")
    browser.press("Enter")
    browser.wait_for("#status", "Your move")
    browser.press(*"Kg7", "Enter")
    browser.wait_for("#notice", "Kg7 is illegal")
    browser.press(*"Kf6", "Enter")
    browser.wait_for("#status", "1... K")
    browser.press("Home")
    assert "Kg6" in browser.men()
    use("Take back")
    browser.wait_until(lambda: not browser.each("#moves .move"))
    use("Hint")
    browser.wait_for("#status", "Hint: a8=")
    browser.press(*"a8q", "Enter")
    browser.wait_for("#status", "White wins by checkmate")
    assert saved_board(tmp_path).is_checkmate()


def test_analysing_with_the_mouse(browser, start):
    browser.open(start().address)
    browser.click("#tab-analyse")
    browser.click("#pasted")
    pgn = f'[White "{MARKUP}"] [FEN "r3k3/1P6/8/8/8/8/8/4K2R w K"] 1. Rh2 {{{MARKUP}}} *'
    browser.press(*pgn)
    browser.click("#loading button")
    browser.wait_for("#moves", MARKUP)
    assert MARKUP in browser.text("#heading") and browser.value("document.images.length") == 0
    browser.click("[aria-label=Back]")
    browser.wait_for("#lines", "bxa8=Q+")
    browser.wait_for("[data-arrow^=b7a8]")
    browser.drag(browser.square("e1"), browser.square("h1"))
    browser.wait_for("#moves .variation", "1. O-O")
    browser.press("ArrowLeft")
    browser.wait_for("[data-man=Ke1]")
    browser.drag(browser.square("b7"), browser.square("b8"))
    browser.click("#promotion button", "Knight")
    browser.wait_for("#lines", "1... ")
    browser.reload()
    browser.wait_for("[data-man=Nb8]")
    follow(browser, "a.button", "Explain the search")
    browser.wait_for("[data-man=Nb8]")
    assert "explained" in browser.value("document.title")


def test_a_served_review_asks_the_engine_about_a_try(browser, start):
    browser.open(start("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#").address)
    follow(browser, "a.button", "Review")
    browser.click(".moment", "Allows mate in 1")
    assert "score" not in browser.value("JSON.parse(document.scripts[1].text).moves[5].tries[0]")
    browser.press("t", *"a6", "Enter")
    browser.wait_for("#coach", "3... a6?? is a blunder")
    browser.press(*"Qe7", "Enter")
    browser.wait_for("#coach", "Yes! 3... Qe7")
