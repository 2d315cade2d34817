"""The standard workload. Its total identifies a search exactly."""

import os
import time
from collections.abc import Callable
from typing import Final

from pawnstar.movegen.legal import legal_moves
from pawnstar.position import Position, board_of
from pawnstar.search.base import Search
from pawnstar.search.limits import Limits
from pawnstar.search.messages import Info, Request
from pawnstar.search.modern.modern_search import ModernSearch
from pawnstar.thinking.clock import Clock, Signals
from pawnstar.thinking.search_manager import SearchManager
from pawnstar.uci.output import counter_block, info_lines, per_second
from pawnstar.values import unpack

DEFAULT_DEPTH: Final = 13
# The first 16 positions of Ivan Bratko and Danny Kopec's test.
POSITIONS: Final = (
    "1k1r4/pp1b1R2/3q2pp/4p3/2B5/4Q3/PPP2B2/2K5 b - -",
    "3r1k2/4npp1/1ppr3p/p6P/P2PPPP1/1NR5/5K2/2R5 w - -",
    "2q1rr1k/3bbnnp/p2p1pp1/2pPp3/PpP1P1P1/1P2BNNP/2BQ1PRK/7R b - -",
    "rnbqkb1r/p3pppp/1p6/2ppP3/3N4/2P5/PPP1QPPP/R1B1KB1R w KQkq -",
    "r1b2rk1/2q1b1pp/p2ppn2/1p6/3QP3/1BN1B3/PPP3PP/R4RK1 w - -",
    "2r3k1/pppR1pp1/4p3/4P1P1/5P2/1P4K1/P1P5/8 w - -",
    "1nk1r1r1/pp2n1pp/4p3/q2pPp1N/b1pP1P2/B1P2R2/2P1B1PP/R2Q2K1 w - -",
    "4b3/p3kp2/6p1/3pP2p/2pP1P2/4K1P1/P3N2P/8 w - -",
    "2kr1bnr/pbpq4/2n1pp2/3p3p/3P1P1B/2N2N1Q/PPP3PP/2KR1B1R w - -",
    "3rr1k1/pp3pp1/1qn2np1/8/3p4/PP1R1P2/2P1NQPP/R1B3K1 b - -",
    "2r1nrk1/p2q1ppp/bp1p4/n1pPp3/P1P1P3/2PBB1N1/4QPPP/R4RK1 w - -",
    "r3r1k1/ppqb1ppp/8/4p1NQ/8/2P5/PP3PPP/R3R1K1 b - -",
    "r2q1rk1/4bppp/p2p4/2pP4/3pP3/3Q4/PP1B1PPP/R3R1K1 w - -",
    "rnb2r1k/pp2p2p/2pp2p1/q2P1p2/8/1Pb2NP1/PB2PPBP/R2Q1RK1 w - -",
    "2r3k1/1p2q1pp/2b1pr2/p1pp4/6Q1/1P1PP1R1/P1PN2PP/5RK1 w - -",
    "r1bqkb1r/4npp1/p1p4p/1p1pP1B1/8/1B6/PPPN1PPP/R2Q1RK1 w kq -",
)


def bench(search: Search, depth: int, send: Callable[[str], None], signals: Signals) -> None:
    """One thread and no book, whatever the options say."""
    show_counters = os.environ.get("PAWNSTAR_BENCH_DEBUG", "") not in ("", "0")
    limits = Limits(depth=depth)
    search.new_game()

    def run(position: Position) -> Info:
        search.new_position()
        request = Request(board_of(position), legal_moves(board_of(position)), limits)
        clock = Clock(limits, 0, Signals(signals.stop))
        return SearchManager(
            search, request, clock, on_info=lambda info: send(info_lines(info, position, search))
        ).run()

    nodes, started = 0, time.perf_counter()
    for number, fen in enumerate(POSITIONS, start=1):
        info = run(Position(fen))
        if signals.stop.is_set():
            send("info string bench stopped")
            return
        nodes += info.nodes
        if show_counters:
            best_move = unpack(info.variations[0].moves[0], chess960=False)
            send(f"### pos {number:02} bm={best_move} nodes={info.nodes}")
            if not isinstance(search, ModernSearch):
                send(counter_block(search.counts()))
    send(f"{nodes} nodes {per_second(nodes, time.perf_counter() - started)} nps")
