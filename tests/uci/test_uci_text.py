import pytest
from uci_process import MATE_IN_ONE as M
from uci_process import remarks

SCRIPT = f"setoption name MultiPV value 2\nposition fen {M} moves a1b1 h8g8\ngo depth 1\n"
MEBIBYTE = 1 << 20


@pytest.mark.parametrize(
    "data",
    [
        SCRIPT.replace(" ", "\t").encode(),
        SCRIPT.replace(" ", "  ").replace("\n", " \n  ").encode(),
        SCRIPT.replace("\n", "\r\n").encode(),
        SCRIPT.replace("\n", "\r").encode(),
        SCRIPT.replace("\n", "\n\n \t\n").encode(),
        ("\ufeff" + SCRIPT.replace("\n", "\n\ufeff")).encode(),
        b"\xff" + SCRIPT.encode().replace(b"depth 1", b"depth\xe9 1 \xa0"),
        SCRIPT.replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=["tabs", "spaces", "crlf", "cr", "blank", "marks", "latin-1", "utf-16"],
)
def test_untidy_input_reads_like_clean(engine, data):
    engine.write(data)
    answer = engine.answer()
    assert (answer.move, answer.last["multipv"], answer.remarks) == ("b1b8", 2, "")


def test_a_command_may_arrive_a_byte_at_a_time(engine):
    for byte in "né\n".encode():
        engine.write(bytes([byte]))
    assert "unknown command 'né'" in remarks(engine.ask())


@pytest.mark.parametrize(
    ("command", "remark"),
    [
        ("xyzzy 1", "unknown command 'xyzzy 1'"),
        ("\udce9\udcff", "unknown command"),
        ("setoption", "needs a name"),
        ("setoption name Colour value red", "no option called 'Colour'"),
        ("setoption name Hash", "Hash needs a number"),
        ("setoption name Ponder value perhaps", "true or false"),
        ("setoption name Evaluator value magic", "nnue or classical"),
        ("setoption name Without value luck", "no technique is called 'luck'"),
        ("setoption name MultiPV value 0", "taken as 1"),
        ("setoption name MultiPV value many", "taken as 1"),
        (f"setoption name MultiPV value {'9' * 5000}", "taken as 256"),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_a_mistake_gets_one_remark(engine, command, remark):
    (line,) = engine.ask(command)
    assert line.startswith("info string ")
    assert remark in line


def test_numbers_are_read_by_their_leading_digits(engine):
    assert engine.set("MultiPV", "+03 lines") == ""
    last = engine.go("depth 2.9").last
    assert (last["depth"], last["multipv"]) == (2, 3)


def test_letter_case_does_not_matter(engine):
    assert engine.set("MOVE OVERHEAD", 50) == ""
    assert engine.ask("SetOption NAME uci_showwdl VALUE TRUE") == []
    assert " wdl " in engine.go("DEPTH 1").last["line"]


def test_text_from_a_user_stays_one_line_of_text(engine):
    (line,) = engine.ask("setoption name BookFile value a\x1b[2J\x0b\u2028bestmove a1a1")
    assert line.isprintable()


def test_a_line_over_a_mebibyte_is_refused_before_it_ends(engine):
    engine.write(f"position fen {M}\n".encode() + b"x" * (MEBIBYTE + 1))
    assert "1 MiB" in engine.read_until("info string")[0]
    assert engine.ask("x" * MEBIBYTE + " quit", "getboard") == [f"{M} 0 1"]


def test_a_long_position_or_go_never_gets_a_wrong_move(engine):
    assert engine.go("depth 1 searchmoves" + " a1b1" * MEBIBYTE, M).move == "0000"
    assert engine.go("depth 1").move == "a1a8"
    assert engine.go("depth 1", M + " moves" + " a1b1" * MEBIBYTE).move == "0000"
