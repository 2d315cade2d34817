"""`pawnstar match` from end to end, against scripted engines."""

import io
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import chess
import chess.pgn
import pytest

from pawnstar.cli import main
from pawnstar.lab.match.journal import Journal

MOCK = shlex.join([sys.executable, "-S", str(Path(__file__).parents[1] / "support/mock_engine.py")])
FOOLS_MATE = "Line=f2f3 e7e5 g2g4 d8h4"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX quoting and signals")


class Arena:
    """Runs matches between two mock engines, A and B, in a temporary folder."""

    def __init__(self, folder, capsys):
        self.folder = folder
        self.capsys = capsys
        self.out = folder / "out"
        self.positions = folder / "positions.epd"
        self.positions.write_text(chess.STARTING_FEN + "\n")

    def arguments(self, *flags, first=MOCK):
        source = [] if "--endings" in flags else ["--openings", self.positions, "--games", 2]
        names = ["--first-name", "A", "--second-name", "B"]
        log = ["--first-env", f"MOCK_LOG={self.folder / 'log'}"]
        return [
            str(word)
            for word in ("match", first, MOCK, *source, *names, *log, "--out", self.out, *flags)
        ]

    def play(self, *flags):
        status = main(self.arguments(*flags))
        printed = self.capsys.readouterr()
        assert (status, printed.err) == (0, "")
        return printed.out

    def refusal(self, *flags, first=MOCK):
        try:
            status = main(self.arguments(*flags, first=first))
        except SystemExit as stop:
            status = stop.code
        assert status == 2
        return self.capsys.readouterr().err

    def games(self, name="games.pgn"):
        text = io.StringIO((self.out / name).read_text())
        games = list(iter(lambda: chess.pgn.read_game(text), None))
        assert not any(game.errors for game in games)
        return games

    def tags(self, name):
        return [game.headers[name] for game in self.games()]

    def log(self):
        """What the first engine was sent, and when."""
        lines = (self.folder / "log").read_text().splitlines()
        return [(float(line.split()[0]), line.split(maxsplit=1)[1]) for line in lines]

    def sent(self, start=""):
        return [command for _, command in self.log() if command.startswith(start)]


@pytest.fixture
def arena(tmp_path, capsys):
    return Arena(tmp_path, capsys)


def row(report, heading):
    return re.search(rf"^{heading}  +(.*)", report, re.MULTILINE)[1].split()


def test_a_pair_swaps_colours_and_is_written_as_pgn(arena):
    report = arena.play("--option", FOOLS_MATE, "--option", "Score=cp -25")
    assert arena.tags("White") == ["A", "B"]
    assert arena.tags("Result") == ["0-1", "0-1"]
    assert "+1 =0 -1" in report and "[0, 0, 1, 0, 0]" in report
    comments = re.findall(r"(\S+/\d+) \d\.\d{3}s", str(arena.games()[0]))
    assert comments == ["-0.25/7", "+0.25/7", "-0.25/7", "+0.25/7"]
    assert arena.sent("ucinewgame") == ["ucinewgame"] * 2
    assert "setoption name OwnBook value false" in arena.sent()


@pytest.mark.parametrize(
    ("flags", "command"),
    [
        ("--nodes 10,000", "go nodes 10000"),
        ("--nodes 5 --first-depth 3", "go depth 3"),
        ("--move-time 0.25", "go movetime 250"),
        ("--clock 40/60", "go wtime 60000 btime 60000 winc 0 binc 0 movestogo 40"),
        ("--clock 30+1 --second-clock 90+2", "go wtime 30000 btime 90000 winc 1000 binc 2000"),
        ("--clock 30+1 --second-nodes 1", "go wtime 30000 btime 30000 winc 1000 binc 1000"),
    ],
)
def test_limits_reach_the_engine(arena, flags, command):
    arena.play(*flags.split())
    assert arena.sent("go")[0] == command


def test_the_clock_gains_its_increment_and_its_next_period(arena):
    arena.play("--clock", "2/1000+100")
    moves = [command.split() for command in arena.sent("go")[:3]]
    assert [round(int(words[2]) / 100_000) for words in moves] == [10, 11, 22]
    assert [words[-1] for words in moves] == ["2", "1", "2"]


@pytest.mark.parametrize(
    ("fault", "flags", "heading", "termination"),
    [
        ("crash", [], "crashes", "abandoned"),
        ("orphan", [], "crashes", "abandoned"),
        ("hang", ["--nodes", 1, "--timeout", 1], "hangs", "abandoned"),
        ("illegal", [], "illegal moves", "rules infraction"),
        ("null", [], "illegal moves", "rules infraction"),
        ("nothing", [], "illegal moves", "rules infraction"),
        ("slow", ["--first-clock", 0.5], "time losses", "time forfeit"),
    ],
)
def test_a_fault_loses_one_game_and_is_counted(arena, fault, flags, heading, termination):
    once = f"FaultOnce={arena.folder / 'once'}"
    report = arena.play("--first-option", f"Fault={fault}", "--first-option", once, *flags)
    assert row(report, heading) == ["1", "0"]
    assert arena.tags("Result") == ["0-1", "1/2-1/2"]
    assert arena.tags("Termination") == [termination, "normal"]


def test_a_margin_forgives_an_overstep(arena):
    once = f"FaultOnce={arena.folder / 'once'}"
    report = arena.play("--option", "Fault=slow", "--option", once, "--clock", 0.5, "--margin", 20)
    assert row(report, "time losses") == ["0", "0"]


def test_a_flag_against_a_bare_king_is_a_draw(arena):
    arena.positions.write_text("k7/8/8/8/8/8/8/KR6 w - -")
    flags = ["--option", "Line=b1b2", "--option", "Delay=0.02", "--clock", 0.01]
    arena.play("--endings", arena.positions, *flags)
    assert (arena.tags("Result"), arena.tags("Termination")) == (["1/2-1/2"], ["time forfeit"])


def test_warnings_go_to_the_engine_that_caused_them(arena):
    faults = ["--first-option", "Fault=pv", "--second-option", "Fault=chatter"]
    report = arena.play(*faults, "--check-info", "--games", 4, "--concurrency", 2)
    assert row(report, "warnings") == ["16", "16"]
    assert "A: first warning: Exception parsing pv" in report
    assert "B: first warning: Unexpected engine output: 'hello there'" in report


def test_only_the_named_engine_has_its_crash_replayed(arena):
    once = f"FaultOnce={arena.folder / 'once'}"
    report = arena.play("--second-option", "Fault=crash", "--second-option", once, "--replay")
    assert arena.tags("Result") == ["1/2-1/2"] * 2
    assert row(report, "crashes") == ["0", "1"]
    (crashed,) = arena.games("replayed.pgn")
    assert "out of (cheese)" in " ".join(str(crashed).split())

    arena.out = arena.folder / "other"
    arena.play("--first-option", "Fault=crash", "--second-replay")
    assert arena.tags("Result") == ["0-1", "1-0"]


def test_replays_come_to_an_end(arena):
    report = arena.play("--endings", arena.positions, "--option", "Fault=crash", "--replay")
    assert row(report, "crashes") == ["6", "0"]
    assert arena.tags("Result") == ["0-1"]


def test_a_pause_is_kept_and_not_charged(arena):
    arena.play("--option", FOOLS_MATE, "--first-pause", 0.3, "--first-clock", 0.29)
    log = arena.log()
    gaps = [log[at + 1][0] - when for at, (when, line) in enumerate(log) if line.startswith("go")]
    assert len(gaps) == 4 and min(gaps) > 0.29
    assert arena.tags("Termination") == ["normal"] * 2


def test_pondering_is_hit_and_is_stopped_when_the_game_ends(arena):
    report = arena.play("--ponder")
    commands = [command.split()[0] for command in arena.sent()]
    assert commands.count("ponderhit") == 6
    assert commands.count("stop") == 1  # White's last move expects the reply that ends the game
    assert row(report, "warnings") == row(report, "hangs") == ["0", "0"]


@pytest.mark.parametrize(
    ("flags", "result", "plies"),
    [
        ([], "0-1", "6"),
        (["--second-option", "Score=cp 0"], "1/2-1/2", "8"),
        (["--no-adjudication"], "1/2-1/2", "8"),
        (["--resign-score", "off"], "1/2-1/2", "8"),
    ],
)
def test_resigning_needs_both_engines_to_agree(arena, flags, result, plies):
    arena.play("--option", "Score=cp -1000", *flags)
    assert (arena.tags("Result"), arena.tags("PlyCount")) == ([result] * 2, [plies] * 2)


def test_endings_are_played_once_by_the_side_to_move(arena):
    arena.positions.write_text("1r6/8/8/8/8/6k1/8/7K b - -\n1r6/8/8/8/8/5k2/8/7K b - - 99 80\n")
    report = arena.play("--endings", arena.positions, "--option", "Line=b8b1")
    assert arena.tags("Black") == ["A", "A"]
    assert row(report, "Mates")[:3] == ["1", "of", "2,"]
    assert row(report, "No mate") == ["game", "2"]
    assert "fifty moves 1" in report


def test_chess960_castling(arena):
    arena.positions.write_text("1k6/8/8/8/8/8/8/RK6 w A -")
    assert "need --chess960" in arena.refusal()
    arena.play("--chess960", "--option", "Line=b1a1")
    assert arena.tags("Variant") == ["Chess960"] * 2
    assert arena.games()[0].next().san() == "O-O-O"
    assert "setoption name UCI_Chess960 value true" in arena.sent()


def test_an_sprt_stops_early_and_stays_stopped(arena):
    flags = ["--sprt", 0, 200, "--games", 100, "--concurrency", 2]
    assert "failed: +0 Elo fits better than +200" in arena.play(*flags)
    played = len(arena.games())
    assert 10 <= played < 100
    assert "failed" in arena.play(*flags)
    assert len(arena.games()) == played


def test_names_stay_text(arena):
    report = arena.play("--first-name", 'x"] \\\n[Result "1-0\x1b')
    assert "\x1b" not in report
    tags = (arena.out / "games.pgn").read_text().splitlines()
    assert r'[White "x\"] \\\\n[Result \"1-0\\x1b"]' in tags
    assert arena.tags("Result") == ["1/2-1/2"] * 2


def test_resuming_mends_torn_files_and_plays_only_what_is_missing(arena):
    arena.play()
    before = (arena.out / "games.pgn").read_text()
    (arena.out / "games.pgn").write_text(before[:-30])
    with (arena.out / "journal.jsonl").open("a") as file:
        file.write('{"number": 3, "whi')
    assert "resuming after 2 games" in arena.play("--games", 4, "--concurrency", 2)
    assert (arena.out / "games.pgn").read_text().startswith(before)
    assert sorted(arena.tags("Round")) == ["1", "2", "3", "4"]
    assert len(arena.sent("ucinewgame")) == 4


def test_resuming_keeps_what_was_written_into_the_games(arena):
    arena.play()
    path = arena.out / "games.pgn"
    path.write_text(edited := path.read_text().replace("{ ", "{ Mine. ", 1).rstrip())
    assert "only added to" in arena.play("--games", 4)
    assert (path.read_text().startswith(edited), arena.tags("Round")) == (True, list("1234"))


@pytest.mark.parametrize(("name", "status"), [("SIGKILL", -9), ("SIGTERM", 130), ("SIGINT", 130)])
def test_a_killed_match_resumes(arena, name, status):
    if signal.getsignal(getattr(signal, name)) == signal.SIG_IGN:
        pytest.skip(f"{name} is ignored here, as in a background job, and the match inherits that")
    flags = ["--games", 6, "--option", "Delay=0.01"]
    with subprocess.Popen(
        [sys.executable, "-m", "pawnstar", *arena.arguments(*flags)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    ) as process:
        deadline = time.monotonic() + 60
        while not (arena.out / "games.pgn").exists() and time.monotonic() < deadline:
            time.sleep(0.005)
        process.send_signal(getattr(signal, name))
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", status)
    assert "resuming after" in arena.play(*flags)
    assert arena.tags("Round") == list("123456")


def test_resuming_refuses_other_settings_and_changes_nothing(arena):
    arena.play("--nodes", 5)
    journal = (arena.out / "journal.jsonl").read_bytes()
    assert "first limits nodes was 5 and is now 6" in arena.refusal("--nodes", 6)
    arena.positions.write_text("k7/8/8/8/8/8/8/KR6 w - -")
    assert "openings fingerprint was" in arena.refusal("--nodes", 5)
    assert (arena.out / "journal.jsonl").read_bytes() == journal
    (arena.out / "journal.jsonl").write_bytes(journal + b"[]\n")
    assert "line 4, is damaged" in arena.refusal("--nodes", 5)


def test_a_folder_in_use_or_with_other_games_is_left_alone(arena):
    journal = Journal(arena.out)
    assert "another match is running" in arena.refusal()
    journal.close()
    (arena.out / "games.pgn").write_text("mine")
    assert "would be overwritten" in arena.refusal()
    assert (arena.out / "games.pgn").read_text() == "mine"


@pytest.mark.parametrize(
    ("first", "flags", "message"),
    [
        ("no-such-engine", [], "cannot start no-such-engine"),
        ("'unclosed", [], "cannot read the command"),
        (shlex.join([sys.executable, "-c", "raise SystemExit('broken')"]), [], "was: broken"),
        (MOCK + " --plain", ["--ponder"], "no Ponder option"),
        (MOCK + " --plain", ["--chess960"], "no UCI_Chess960 option"),
        (MOCK, ["--option", "Hash=1"], "no option 'hash'; it has Line"),
        (MOCK, ["--option", "OwnBook=off"], "takes true or false"),
        (MOCK, ["--option", "Line=x\nquit"], "on one line"),
        (MOCK, ["--games", 3], "is odd"),
        (MOCK, ["--clock", "5+0,05"], "is not a clock"),
        (MOCK, ["--move-time", "nan"], "is not a number of seconds"),
        (MOCK, ["--sprt", 5, 0], "lower Elo first"),
        (MOCK, ["--ponder", "--second-pause", 1], "cannot both pause and ponder"),
        (MOCK, ["--openings", "no-such.epd"], "no-such.epd"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(arena, first, flags, message):
    assert message in arena.refusal(*flags, first=first)
