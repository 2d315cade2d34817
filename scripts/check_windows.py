"""Build for Windows, unpack the zip as a user would, and try it under Wine.

This is `tox -e windows`. Wine is not Windows: it shows that the code is right, and says less about
consoles, virus scanners and timing.
"""

import argparse
import contextlib
import io
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Final

import chess
import chess.engine
import chess.pgn

from building.foreign import PROJECT, require
from building.windows import NEEDED, build
from building.wine import WINE, private_wine
from check_golden import CheckError, Install, report

FOLDER: Final = "Mes échecs"
CLOCK: Final = 10.0
INCREMENT: Final = 0.2
PLIES: Final = 40
TIMEOUT: Final = 120
ROUNDS: Final = 7
ONE_SEARCH: Final = (
    "setoption name Search value modern\nposition startpos moves a2a3 h7h6\ngo depth 14\n"
)


def expect(is_so: object, complaint: str) -> None:
    if not is_so:
        raise CheckError(complaint)


def output_of(command: Sequence[str], folder: Path, typed: str = "") -> str:
    done = subprocess.run(
        command, cwd=folder, input=typed, capture_output=True, encoding="utf-8", timeout=TIMEOUT
    )
    expect(done.returncode == 0, f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout


def timed_game(program: list[str], folder: Path) -> None:
    """Against itself, on two threads, each side thinking on the other's time."""
    board, clocks = chess.Board(), dict.fromkeys(chess.COLORS, CLOCK)
    expected: dict[chess.Color, chess.Move | None] = {}
    hits = 0
    with contextlib.ExitStack() as stack:
        engines = {}
        for side in chess.COLORS:
            engine = chess.engine.SimpleEngine.popen_uci(program, timeout=TIMEOUT, cwd=folder)
            engines[side] = stack.enter_context(engine)
            engine.configure({"Threads": 2})
            engine.ping()
        while board.ply() < PLIES and not board.is_game_over():
            side, started = board.turn, time.perf_counter()
            limit = chess.engine.Limit(
                white_clock=clocks[chess.WHITE],
                black_clock=clocks[chess.BLACK],
                white_inc=INCREMENT,
                black_inc=INCREMENT,
            )
            played = engines[side].play(board, limit, ponder=True, info=chess.engine.INFO_ALL)
            clocks[side] -= time.perf_counter() - started
            expect(clocks[side] > 0, f"lost on time at {board.fen()}")
            clocks[side] += INCREMENT
            if played.move is None:
                raise CheckError(f"no move at {board.fen()}")
            hits += played.move == expected.get(not side)
            expected[side] = played.ponder
            board.push(played.move)
        for engine in engines.values():
            engine.quit()
    expect(hits, "no move was the one pondered on")
    print(f"a timed game: {board.ply()} plies, {hits} of them pondered on")


def workers_help(program: list[str], folder: Path) -> None:
    """A lone search visits the same nodes each time, so any others are a worker's."""
    answers = [
        output_of(program, folder, f"setoption name Threads value {threads}\n{ONE_SEARCH}")
        for threads in (1, 2)
    ]
    expect(not any("worker" in answer for answer in answers), answers[1])
    alone, helped = (answer.rpartition(" nodes ")[2].split()[0] for answer in answers)
    expect(alone != helped, "a second thread made no difference")


def play_and_analyse(program: list[str], folder: Path) -> None:
    game, notes = "première partie.pgn", "annotée.pgn"
    typed = "f3\ng4\nresign\n"
    said = output_of([*program, "play", "--depth", "4", "--save", game], folder, typed)
    expect("Black wins" in said, f"play said:\n{said}")
    output_of([*program, "analyse", game, "--depth", "8", "--output", notes], folder)
    annotated = chess.pgn.read_game(io.StringIO((folder / notes).read_text(encoding="utf-8")))
    scores = [node.eval() for node in annotated.mainline()] if annotated else []
    expect(len(scores) == 4 and None not in scores[:3], f"analyse wrote:\n{annotated}")
    print("play and analyse: a game saved, and annotated")


def compare_speed(program: list[str], other: Path, folder: Path) -> None:
    def speed(command: list[str], search: str) -> int:
        return int(output_of([*command, "bench", "12", "--search", search], folder).split()[-2])

    for search in ("original", "modern"):
        ratios = [speed(program, search) / speed([str(other)], search) for _ in range(ROUNDS)]
        print(
            f"the {search} search's speed, over that of {other}: {statistics.median(ratios):.2f}"
            f" (from {min(ratios):.2f} to {max(ratios):.2f})"
        )


def check(archive: Path, work: Path, other: Path | None) -> None:
    install = Install("compiled", work / "Mes données")
    shutil.unpack_archive(archive, work / FOLDER, "zip")
    unpacked = work / FOLDER / "pawnstar"
    install.interpreter = ["wine", str(unpacked / "python" / "python.exe")]
    expect(report(install.check(v12=None)), "a golden bench differs")
    program = ["wine", str(unpacked / "pawnstar.exe")]
    for trial in (workers_help, timed_game, play_and_analyse):
        trial(program, install.folder)
    if other is not None:
        compare_speed(program, other.absolute(), install.folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    half = parser.add_mutually_exclusive_group()
    half.add_argument("--build-only", action="store_true", help="try nothing")
    half.add_argument("--zip", type=Path, metavar="FILE", help="try this one, and build nothing")
    parser.add_argument(
        "--against", type=Path, metavar="PROGRAM", help="a Linux pawnstar to compare speeds with"
    )
    arguments = parser.parse_args()
    for path in filter(None, (arguments.zip, arguments.against)):
        if not path.is_file():
            parser.error(f"there is no file {path}")
    if arguments.zip and not zipfile.is_zipfile(arguments.zip):
        parser.error(f"{arguments.zip} is not a zip")
    require(WINE if arguments.zip else NEEDED)
    with tempfile.TemporaryDirectory(prefix="pawnstar-windows-") as work, private_wine():
        archive = arguments.zip
        if archive is None:
            wheel, archive = build(PROJECT / "dist")
            print(f"made {wheel}\nmade {archive}", flush=True)
        try:
            if not arguments.build_only:
                check(archive, Path(work), arguments.against)
        except TimeoutError:
            sys.exit("the engine stopped answering in the timed game")
        except (CheckError, chess.engine.EngineError, subprocess.TimeoutExpired) as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
