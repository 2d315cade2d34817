"""Play and analyse with the mouse, on a page in your browser. Ctrl-C ends it.

It listens on this machine alone. Each game is saved as PGN after every move.
A FEN, moves or a file open on the analysis board, and an unfinished game
against Pawnstar goes on.

examples:
  pawnstar board
  pawnstar board games.pgn --threads 4 --syzygy tables
  pawnstar board "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"
"""

import argparse
import sys
import threading
import time
import webbrowser
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from pawnstar.commands.arguments import add_encoding_flag, chosen_decoding
from pawnstar.commands.engine_flags import add_engine_flags
from pawnstar.game.players import engines_in, human_side
from pawnstar.game.resuming import is_adjourned, resume
from pawnstar.server.desk import TICK, Desk
from pawnstar.server.loading import Entry, entries_in
from pawnstar.server.serving import Server
from pawnstar.system import build
from pawnstar.system.files import explained, require_plain_file
from pawnstar.system.flags import whole_number
from pawnstar.system.text import printable
from pawnstar.terminal.console import leave_tidily_when_killed
from pawnstar.terminal.sources import named_game, text_lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", nargs="*", metavar="FEN|FILE", help='a FEN, moves such as "1. e4 c5", or a file'
    )
    parser.add_argument("--no-open", action="store_true", help="only print the address")
    parser.add_argument(
        "--port", type=whole_number(0, 65_535), default=0, metavar="N", help="default: a free one"
    )
    add_engine_flags(parser)
    add_encoding_flag(parser)
    parser.add_argument("--chess960", action="store_true", help="castle by the rules of Chess960")


def run(arguments: argparse.Namespace) -> int:
    leave_tidily_when_killed()
    sys.setswitchinterval(0.001)  # a request must not wait long for the search to let go
    with closing(Desk(arguments.threads, arguments.syzygy, arguments.chess960)) as desk:
        with desk.news.lock:
            load(desk, arguments)
        with Server(desk, arguments.port) as server, suppress(KeyboardInterrupt):
            threading.Thread(target=server.serve_forever, daemon=True).start()
            print(f"The board is at {server.address}\nCtrl-C ends it.", flush=True)
            if not arguments.no_open:  # some browsers do not return until they are closed
                threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
            while True:
                with desk.news.lock:
                    desk.tick()
                time.sleep(TICK)
    if not desk.playing:
        return 0
    if desk.playing.file.is_failing:
        print(f"The game could not be saved, so here it is:\n\n{desk.playing.game.pgn()}")
    elif desk.playing.file.written:
        print(f"Saved in {printable(str(desk.playing.file.path))}.")
    return int(desk.playing.file.is_failing)


def load(desk: Desk, arguments: argparse.Namespace) -> None:
    words, chess960 = arguments.source, arguments.chess960
    notices = [f"Pawnstar is {build.warning()}"] if build.reason else []
    if not words:
        desk.tell(notices)
        return
    if game := named_game(words, chess960):
        desk.choose([Entry("", lambda: game)], 0, notices)
        return
    if len(words) > 1:
        raise ValueError("board takes one file")
    path, decoding = Path(words[0]), chosen_decoding(arguments, notices.append)
    with explained("read", path):
        require_plain_file(path)
        file = path.open("rb")
    with file:
        entries = entries_in(text_lines(file, str(path), decoding), chess960, notices.append)
    desk.choose(entries, 0, notices)
    if len(entries) == 1 and is_adjourned(entries[0].read()):
        record, saved = resume(path, None, partial(chosen_decoding, arguments), chess960, [])
        strength = next(iter(engines_in(record).values()))
        desk.begin(record, human_side(record, None), strength, None, saved)
