import io
import random

import chess.pgn
import pytest
from references import SAVED

from pawnstar.interop.pgn.reading import read_game
from pawnstar.interop.pgn.record import format_game
from pawnstar.interop.pgn.splitting import split_games
from pawnstar.system.decoding import read_lines

CLEAN = """\
[Event "Café \\"open\\""]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "Müller"]
[Black "?"]
[Result "1-0"]

{ Before } 1. e4 e5 2. Nf3 $1 { Très bien } 2... Nc6 ( 2... d6 3. d4 ( 3. Bc4
$14 ) 3... -- { a threat } ) { After } 3. Bc4 Bc5 4. O-O 1-0

[Event "Second"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "1/2-1/2"]

1. d4 d5 1/2-1/2

"""


def games(text, notify=pytest.fail):
    return [read_game(each) for each in split_games(text.split("\n"), notify)]


def rewritten(text, notify=pytest.fail):
    return "".join(map(format_game, games(text, notify)))


def test_a_clean_file_is_written_back_as_it_was():
    assert rewritten(CLEAN) == CLEAN
    assert games(CLEAN)[0].tags["Event"] == 'Café "open"'


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\n\n\n"),
        ("\n\n", "\n"),
        ("\n", " "),
        ("1-0\n\n", "1-0"),
        ("\n", "  \n\t"),
        ("4. O-O", "4.0-0"),
        ("4. O-O", "4 o-o"),
        ("2. Nf3 $1", "2.♘f3!"),
        ("2. Nf3", "2. Ng1-f3"),
        ("2. Nf3", "2. g1f3"),
        ("2... Nc6", "2 … nc6"),
        ("Bc4\n$14", "Bc4+="),
        ("Bc4\n$14", "Bc4 ⩲"),
        ("--", "Z0"),
        ("{ Très bien }", "; Très bien\n"),
        ("{ Très bien }", "{Très\n\nbien}"),
        ("1. e4 e5", "1. e4, e5\n% an escape\n"),
        ("1/2-1/2", "½\u2013½"),
        ("d5 1/2-1/2", "d5 1/2 - 1/2"),
        ("O-O 1-0", "O-O 1 \u2013 0"),
        ("e4 e5", "e4\u00a0e5\u200b"),
        ('[Result "1-0"]', ""),
        ("O-O 1-0", "O-O"),
        ('"Müller"', "“Müller”"),
        ('\\"', '"'),
    ],
)
def test_pgn_as_people_type_it(old, new):
    assert old in CLEAN
    assert rewritten(CLEAN.replace(old, new)) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_pgn_as_people_save_it(tmp_path, encoding, newline):
    path = tmp_path / "games.pgn"
    path.write_text(CLEAN, encoding=encoding, newline=newline)
    assert rewritten("\n".join(read_lines(path))) == CLEAN


def test_a_title_is_passed_over_and_mentioned():
    notes = []
    assert rewritten("My games of 2024\n\n" + CLEAN, notes.append) == CLEAN
    assert notes == ["line 1: passing over 'My games of 2024', which is not a game"]


def test_a_remark_after_the_result_does_not_spoil_the_game():
    notes = []
    assert rewritten(CLEAN.replace("O-O 1-0", "O-O 1-0 (time)"), notes.append) == CLEAN
    assert "'(time)'" in notes[0]


@pytest.mark.parametrize("move", ["e8=N", "e8N", "e8(N)", "1.e8/N", "e7e8n"])
def test_promotions(move):
    (game,) = games(f'[FEN "k7/4P3/8/8/8/8/8/K7 w - -"]\n{move} (e8(Q)+) *')
    assert (str(game.plies[0].move), game.plies[0].sidelines[0][1]) == ("e7e8n", "1. e8=Q+")


def test_games_without_tags_end_at_their_results():
    assert [len(game.plies) for game in games("1. e4 e5 1-0 1. d4 *\n1. c4 c5 2. g3")] == [2, 1, 3]


@pytest.mark.parametrize(
    ("movetext", "message"),
    [
        ("1. e4 e5 2. Ke3 *", r"2\. Ke3 is illegal: .* Ke2"),
        ("1. Nf3 a6 2. d3 a5 3. Nd2 *", "Nbd2 or Nfd2"),
        ("1. e4 e5 2. bc4 *", "may stand for Bc4"),
        ("1. Sf3 *", "'Sf3' is not a move"),
        ("1. e4 e9 *", "'e9' is not a move"),
        ("1. e4 -- *", "null move"),
        ("1. e4 { oops\n\n", "never closed"),
        ("1. e4 (1. d4 *", "never closed"),
        ("1. e4 ) *", "closes no variation"),
        ("1. e4 " + "(1. d4 " * 200, "nested"),
        ('[Variant "Atomic"]\n1. e4 *', "'Atomic' is neither"),
        ('[FEN "8/8/8/8/8/8/8/8 w - -"]\n*', "no kings"),
        ("[White Tal]\n1. e4 *", "is not a tag"),
    ],
)
def test_a_faulty_game_is_named_and_the_next_is_unharmed(movetext, message):
    text = f'[Event "A"]\n{movetext}\n[Event "B"]\n1. d4 *'
    first, second = split_games(text.split("\n"), pytest.fail)
    with pytest.raises(ValueError, match=rf"game 1 \(line 1\): .*{message}"):
        read_game(first)
    assert format_game(read_game(second)) == rewritten('[Event "B"]\n1. d4 *')


def test_a_shuffled_start_is_chess960_without_its_tag():
    (game,) = games('[FEN "nbbqrkrn/pppppppp/8/8/8/8/PPPPPPPP/NBBQRKRN w KQkq - 0 1"]\n1. O-O *')
    assert (str(game.plies[0].move), game.tags["Variant"]) == ("f1g1", "Chess960")


def test_text_stays_text():
    (game,) = games("1. e4 e5 *")
    game.tags["White"] = 'x"]\n[Black "\x1b[2J'
    game.plies[0].comments = ["} 1-0 " + "%a [Event ;b " * 30]
    text = format_game(game)
    assert "\x1b" not in text
    (again,) = games(text)
    assert (len(again.tags), again.tags["Black"]) == (7, "?")
    independent = chess.pgn.read_game(io.StringIO(text))
    assert len(list(independent.mainline())) == len(again.plies) == 2


def test_whatever_is_read_is_written_in_a_form_that_reads_back_the_same():
    chance, read = random.Random(1), 0
    words = [
        *CLEAN.split(" "),
        *["(", ")", "{", "}", "(=)", "0-0", "+/-", "--", ";", "$1", "!", "\n"],
    ]
    for _ in range(300):
        parts = CLEAN.split(" ")
        for _ in range(chance.randint(1, 3)):
            place = chance.randrange(len(parts))
            parts[place : place + chance.randint(0, 1)] = [chance.choice(words)]
        for source in split_games(" ".join(parts).split("\n"), lambda notice: None):
            try:
                text = format_game(read_game(source))
            except ValueError as error:
                assert str(error).startswith(f"game {source.number} (")
            else:
                read += 1
                assert rewritten(text) == text
    assert read > 300


def test_a_game_over_the_limit_is_not_held_in_memory():
    (source,) = split_games(["1. e4 {", *["x" * 999] * 3000], pytest.fail)
    assert source.is_too_long
    assert len(source.text) <= 1 << 20


def test_a_forfeit_is_not_castling():
    both = games((SAVED / "forfeit.pgn").read_text())
    assert [(game.tags["Result"], len(game.plies)) for game in both] == [("0-0", 0), ("1-0", 2)]


@pytest.mark.parametrize(
    ("result", "ending"),
    [
        ("0-0", "0-0"),
        ("+/-", "+/-"),
        ("-:+", "- : +"),
        ("+--", "+:-"),
        ("1F-0F", "1F-0F"),
        ("+/-", ""),
    ],
)
def test_an_odd_result_is_kept_and_invents_nothing(result, ending):
    text = rewritten(f'[Result "{result}"]\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 {ending}')
    assert text.endswith(f'[Result "{result}"]\n\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O *\n\n')


@pytest.mark.parametrize(
    ("movetext", "written", "notice"),
    [
        ("1. e4 (=) e5", "1. e4 { (=) } 1... e5", None),
        ("1. e4 (0:05) () e5", "1. e4 { (0:05) } { () } 1... e5", None),
        ("1. e4 (1. d4 (!)) e5", "1. e4 ( 1. d4 { (!) } ) 1... e5", None),
        ("1. e4 (1. d4 Nd4) e5", "1. e4 { (1. d4 Nd4) } 1... e5", "1... Nd4 is illegal"),
        ("1. e4 (1. d4 (1. c5) d5)", "1. e4 ( 1. d4 { (1. c5) } 1... d5 )", "'(1. c5)'"),
        ("1. e4 (or 1. d4 {!})", "1. e4 { (or 1. d4 (!)) }", "'or' is not a move"),
        ("(1. d4) 1. e4", "{ (1. d4) } 1. e4", "no move before it"),
    ],
)
def test_brackets_that_are_no_variation_become_a_comment(movetext, written, notice):
    (game,) = games(f"{movetext} *")
    assert format_game(game).endswith(f"\n{written} *\n\n")
    assert [notice in each for each in game.notices] == [True] * bool(notice)


def test_a_draw_offer():
    assert "Nf3 { (=) } 2... Nf6" in rewritten((SAVED / "draw-offer.pgn").read_text())


@pytest.mark.parametrize("name", ["“curly”]", "a”] [b", "”]"])
def test_curly_quotes_inside_straight_ones(name):
    (game,) = games(f'[White "{name}"] [Black “B”] *')
    assert (game.tags["White"], game.tags["Black"]) == (name, "B")


def test_a_fen_with_long_dashes_is_read_and_written_plain():
    fen = "7k/8/8/8/8/8/8/R6K w - - 0 1"
    assert f'[FEN "{fen}"]' in rewritten(f'[FEN "{fen}"] *'.replace("-", "\u2013"))


def test_the_export_form():
    text = rewritten('[Zone "z"] [black "B"] [fen "7k/8/8/8/8/8/8/R6K w"] [Annotator "A"] 1. Ra2')
    assert " ".join(text.split()) == (
        '[Event "?"] [Site "?"] [Date "????.??.??"] [Round "?"] [White "?"] [Black "B"] '
        '[Result "*"] [Annotator "A"] [FEN "7k/8/8/8/8/8/8/R6K w - - 0 1"] [SetUp "1"] '
        '[Zone "z"] 1. Ra2 *'
    )


def test_real_files_keep_their_moves_tags_and_comments(data):
    def content(text):
        stream = io.StringIO(text)
        return [
            (dict(game.headers), game.accept(chess.pgn.StringExporter(headers=False)).split())
            for game in iter(lambda: chess.pgn.read_game(stream), None)
        ]

    paths = sorted((data / "pgn").glob("*.pgn"))
    assert paths
    for path in paths:
        text = "\n".join(read_lines(path))
        assert content(rewritten(text)) == content(text), path.name
