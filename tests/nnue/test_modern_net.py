"""The modern net against a plain statement of it, so both builds give the same integers."""

import random
import struct
from itertools import combinations

import chess
import numpy as np
import pytest
import references
from mangling import mangle_bytes
from nets import random_net
from uci_process import UciProcess

from pawnstar import Engine, Limits, Position
from pawnstar.board.board import Board
from pawnstar.core.score import clamp_evaluation
from pawnstar.evaluation.modern_net import ModernNetEvaluator
from pawnstar.movegen.legal import legal_moves
from pawnstar.nnue.files import read_net
from pawnstar.nnue.modern.architecture import KING_BUCKET_MAP
from pawnstar.nnue.modern.psn2 import parse_psn2, psn2_bytes
from pawnstar.notation.fen import format_fen, parse_fen

PSN2 = psn2_bytes(random_net())
PAWNS = [64 * black + square for black in (0, 1) for square in range(8, 56)]
PAIRS = [(b, a) for a in PAWNS for b in PAWNS if b < a and abs(a % 8 - b % 8) <= 1]
PAIR_ROWS = {pair: 7680 + row for row, pair in enumerate(PAIRS)}


def rows_for(board, side):
    """By the numbering in `inputs`, with python-chess's attacks."""
    board = board if side else board.mirror()
    if chess.square_file(board.king(chess.WHITE)) >= 4:
        board = board.transform(chess.flip_horizontal)
    king, men = board.king(chess.WHITE), board.piece_map()
    first_man = 9216 + 768 * KING_BUCKET_MAP[king // 8 * 4 + king % 8]
    number = {square: 64 * (not man.color) + square for square, man in men.items()}
    rows = {first_man + 128 * (man.piece_type - 1) + number[at] for at, man in men.items()}
    for origin, attacker in men.items():
        for target in board.attacks(origin) & (board.occupied & ~board.kings):
            if kinds := 5 * (attacker.piece_type - 1) + men[target].piece_type - 1:
                rows.add(256 * kinds + 128 * (not attacker.color) + number[target])
    pawns = sorted(number[square] for square in chess.SquareSet(board.pawns))
    return [*rows, *(PAIR_ROWS[pair] for pair in combinations(pawns, 2) if pair in PAIR_ROWS)]


def plain_score(net, fen):
    board = chess.Board(fen, chess960=True)

    def part(name, *shape):
        return np.array(net.part(name), np.int64).reshape(8, *shape)[
            (board.occupied.bit_count() - 1) // 4
        ]

    table, products = np.asarray(net.part("rows")).reshape(-1, net.width), []
    for side in board.turn, not board.turn:
        sums = (table[rows_for(board, side)].sum(axis=0) + net.part("bias")).astype(np.int16)
        products += [sums.clip(0, 127).astype(np.int64).reshape(-1, 2).prod(axis=1)]
    first = (part("l1_weights", 16, -1) @ np.concatenate(products) + part("l1_bias", 16)).astype(
        np.int32
    ) >> 13
    units = np.concatenate([first.clip(0, 1024), first.clip(-1024, 1024) ** 2 >> 10])
    second = (part("l2_weights", 32, 32) @ units + part("l2_bias", 32)).astype(np.int32) >> 10
    output = (part("output_weights", 48) @ np.concatenate([first, second.clip(0, 1024)])).astype(
        np.int32
    )
    return clamp_evaluation((int(output) + int(part("output_bias"))) * 400 + 2**19 >> 20)


@pytest.mark.parametrize(("width", "gain"), [(64, 1), (192, 1), (384, 1), (64, 10)])
def test_scores_are_those_of_the_plain_statement(width, gain):
    evaluator, scores = ModernNetEvaluator(net := random_net(width, gain=gain)), set()
    for row in references.positions()[:60]:
        scores.add(score := evaluator.score(parse_fen(row["fen"])[0]))
        assert score == plain_score(net, row["fen"]), row["fen"]
    assert len(scores) > 20


@pytest.mark.parametrize(
    "fen",
    [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
        "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - -",
        "8/2p1p1p1/8/1P1P1P2/2k1p1p1/8/3P1P1P/5K2 w - -",
        "1r4kr/pppp4/8/8/8/8/PPPP4/1R4KR w HBhb -",  # castling in which the king stays put
        "7k/3ppp2/3ppp2/2PpppP1/2PPPPP1/2PPPPP1/3PPP2/K7 w - -",
    ],
)
def test_lazy_updates_equal_the_plain_statement(fen):
    generator, evaluator = random.Random(1), ModernNetEvaluator(net := random_net())
    line = [parse_fen(fen, chess960=True)[0]]
    for _ in range(400):
        while len(line) > 1 and (generator.random() < 0.4 or not legal_moves(line[-1])):
            line.pop()
        child = Board()
        child.ply = len(line)
        if generator.random() < 0.1 and not line[-1].checkers:
            child.pass_turn(line[-1])
        else:
            child.play(line[-1], generator.choice(legal_moves(line[-1])))
        line = [*line, child] if len(line) < 40 else line[:1]
        if generator.random() < 0.3:
            assert evaluator.score(line[-1]) == plain_score(net, format_fen(line[-1], 1))


def patched(offset, value):
    return PSN2[:offset] + struct.pack("<H", value) + PSN2[offset + 2 :]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (PSN2[:9], "cut short: 9 bytes"),
        (PSN2[:-1], "cut short"),
        (PSN2 + b"\0", "too long"),
        (patched(4, 2), "version 2"),
        (patched(6, 65_472), "up to 2,048"),
        (patched(6, 100), "a multiple of 64"),
        (patched(6, 128), "cut short"),
        (patched(8, 768), "inputs 768"),
        (patched(12, 8), "L1 units 8"),
        (patched(50_000, 12_345), "checksum is wrong"),
    ],
    ids=range(10),
)
def test_a_bad_file_gets_its_name_and_cause(tmp_path, contents, cause):
    (tmp_path / "a.bin").write_bytes(contents)
    with pytest.raises(ValueError, match=f"a.bin: .*{cause}"):
        read_net(tmp_path / "a.bin")


def test_any_damage_is_noticed():
    assert parse_psn2(PSN2) == random_net()
    chance = random.Random(1)
    for _ in range(100):
        if (mangled := mangle_bytes(PSN2, chance, within=40)) != PSN2:
            with pytest.raises(ValueError, match=r"\w+ \w+"):
                parse_psn2(mangled)


def test_it_serves_the_modern_search_alone_and_outlasts_a_damaged_one(tmp_path):
    (tmp_path / "good.bin").write_bytes(PSN2)
    (tmp_path / "bad.bin").write_bytes(PSN2[:-1])
    with UciProcess(PAWNSTAR_EVALFILE=None) as engine:

        def originals():
            return engine.ask("eval", "nnue")[-2:], engine.ask("bench 1")[-1].split()[0]

        def searched():
            engine.ask("ucinewgame")
            return engine.go("nodes 300").last["pv"], engine.go("depth 3").last["nodes"]

        before, usual = originals(), searched()
        assert "modern search alone" in engine.set("EvalFile", tmp_path / "good.bin")
        assert originals() == before
        assert (changed := searched()) != usual
        assert "cut short" in engine.set("EvalFile", tmp_path / "bad.bin")
        assert searched() == changed


def test_workers_play_with_it(tmp_path):
    (tmp_path / "a.bin").write_bytes(PSN2)
    with Engine(net=tmp_path / "a.bin", hash_megabytes=1, threads=2) as engine:
        assert engine.search(Position(), Limits(depth=3)).best_move in Position().legal_moves()
        assert len(engine._player.pool.workers.all) == 1
