"""What a net calls a pawn. Each has a scale of its own, which depends on how it was trained.

The pawn that we report is Stockfish 15.1's, since GUIs and adjudicators are set up for that: the
lead with which it wins half its games. A net is measured against it on a few known positions.
"""

from typing import Final

from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.notation.fen import parse_fen

# Quiet positions from the engine's own games, in which White is clearly better.
WHITE_AHEAD: Final = (
    "6k1/r4pp1/4b1np/2N5/2Pp2P1/3P3P/p4PBK/Q7",
    "4kbn1/3p3r/1Bb2p2/4p1p1/4P2p/1pP1NP2/1P1K1NPP/7R",
    "r3k2r/1p1n1p2/p2bpqp1/2pp3P/3P1N2/2P1PP2/PP1NQK2/4RB1R",
    "4kn1r/1p1qb2p/2n2p1P/pN1pp1p1/P2P4/1P3PP1/1B3P2/1BQ2RK1",
    "3n4/6p1/p2p4/2pP1k2/1pP3N1/1P3PP1/P3K3/8",
    "2kr4/ppp5/5p2/q7/2P2PP1/PP2Q3/1K6/4R3",
    "4r1k1/3b2p1/1p5p/p1pP2nP/P1P1PN2/KP6/2B5/5R2",
    "8/1k3p2/4bB2/R5P1/1P2r2p/P1P5/6P1/6K1",
    "r1b2r2/1p4kp/2p2pp1/P1P1pP2/2NpP2P/P2Bb1P1/6K1/1R3R2",
    "1rb1rqkb/7p/2pn1p1P/p1Np1p2/Pp1P1Pp1/4P1P1/NPP2Q1R/1K2RB2",
    "6r1/p2k2r1/P1pqpp2/1p1p4/3P1PP1/2P1Q2P/1P6/4RK1R",
    "3r4/ppn1kbp1/2p4p/8/2P1PP2/2N1K1P1/PP2B3/7R",
    "r3kb1r/1p3p2/n1p1p1p1/q1Pp1b2/1p1P1P1p/1P2P2P/N2R1NP1/B1QB1RK1",
    "b1q1r3/4nkbp/p4pp1/3p4/Pp1P2P1/4B2P/1PPNQP2/R3K2R",
    "1r1q4/p2b2bk/2pp1rpp/4p3/1PP2P2/P2P2P1/4Q1BP/R1B2RK1",
    "r6r/1pp1nkpp/3b1p2/1P2p3/p3P3/P1N1B2N/2K3PP/RR6",
)
TYPICAL_LEAD: Final = 1.88  # in those, in pawns. scripts/fit_scale.py fits it


def measure_pawn(evaluator: Evaluator) -> int:
    """Asking with each side to move cancels the worth of the move."""
    total = 0
    for men in WHITE_AHEAD:
        total += evaluator.score(parse_fen(f"{men} w")[0])
        total -= evaluator.score(parse_fen(f"{men} b")[0])
    measured = round(total / (2 * len(WHITE_AHEAD)) / TYPICAL_LEAD)
    return measured if measured > 0 else evaluator.pawn_value
