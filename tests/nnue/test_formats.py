import hashlib
import lzma
import random
import struct

import pytest
from mangling import mangle_bytes

from pawnstar import Engine, Limits, Position
from pawnstar.core.flags import COMPILED
from pawnstar.nnue.files import MAX_FILE_SIZE, read_net
from pawnstar.nnue.original import formats
from pawnstar.nnue.original.checksum import crc64
from pawnstar.nnue.original.formats import parse_original, parse_raw, psn1_bytes
from pawnstar.nnue.original.weights import Weights, layers_size

SMALL = Weights(1, random.Random(1).randbytes(layers_size(1)), -5)
PSN1 = psn1_bytes(SMALL)


def lzma_crc64(data):
    """An .xz file of one block keeps the check just before its index, whose size ends the file."""
    packed = lzma.compress(data, check=lzma.CHECK_CRC64, preset=0)
    index_start = len(packed) - 12 - 4 * (int.from_bytes(packed[-8:-4], "little") + 1)
    return int.from_bytes(packed[index_start - 8 : index_start], "little")


def patched(data, offset, value, layout="<H"):
    return data[:offset] + struct.pack(layout, value) + data[offset + struct.calcsize(layout) :]


@pytest.fixture(scope="module")
def rnnue1():
    """Written from the layout in docs/formats.md, with nothing of the reader's."""
    payload = b"\1\2" * ((12_589_060 - 4) // 2) + struct.pack("<i", -70_000)
    header = b"RNNUE1\0\0" + struct.pack("<6H2B3HI", 1, 64, 768, 8, 1024, 1, 0, 0, 255, 64, 400, 0)
    header += struct.pack("<3Q", 0xCC6DDB5DAF0AB18D, len(payload), lzma_crc64(payload))
    return header + struct.pack("<Q", lzma_crc64(header)) + payload


def test_the_checksum():
    assert crc64(b"123456789") == 0x995DC9BBDF1939FA
    assert crc64(b"") == 0
    for size in (1, 7, 8, 9, 1000):
        data = random.Random(size).randbytes(size)
        assert crc64(data) == lzma_crc64(data)


def test_the_parity_net_as_a_file(parity_weights):
    data = psn1_bytes(parity_weights)
    digest = "9470621a127aabc7296e58303ee2b5b19d233082bb46fb4c136d736ad457f4ac"
    assert hashlib.sha256(data).hexdigest() == digest
    assert parse_original(data) == parse_raw(data[32:]) == parity_weights


@pytest.mark.parametrize("padding", [0, 63])
def test_padding_may_follow(padding):
    assert parse_original(PSN1 + bytes(padding)) == parse_raw(PSN1[32:] + bytes(padding)) == SMALL


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"", "the file is empty"),
        (b"version https://git-lfs", "no PSN2, PSN1 or RNNUE1 header"),
        (PSN1[:31], "cut short: 31 bytes"),
        (PSN1[:-1], "cut short"),
        (PSN1 + bytes(64), "too long"),
        (PSN1[32:], "raw net.*stamp_net"),
        (patched(PSN1, 4, 2), "version 2"),
        (patched(PSN1, 6, 704), "features per bucket 704"),
        (patched(PSN1, 8, 4), "4 king buckets"),
        (patched(PSN1, 8, 8), "cut short"),
        (patched(PSN1, 10, 512), "hidden size 512"),
        (patched(PSN1, 12, 181), "quantisation"),
    ],
    ids=range(12),
)
def test_a_bad_file_gets_its_name_and_cause(tmp_path, contents, cause):
    (tmp_path / "a.bin").write_bytes(contents)
    with pytest.raises(ValueError, match=f"a.bin: .*{cause}"):
        read_net(tmp_path / "a.bin")


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "a.bin").open("wb") as file:
        file.truncate(MAX_FILE_SIZE + 1)
    with pytest.raises(ValueError, match="limit of 64 MiB"):
        read_net(tmp_path / "a.bin")


def test_only_a_raw_net_is_read_as_one():
    with pytest.raises(ValueError, match="already has a header"):
        parse_raw(PSN1)
    with pytest.raises(ValueError, match="not the size of a raw net"):
        parse_raw(PSN1[32:-1])


def test_rnnue1(rnnue1, monkeypatch):
    if not COMPILED:
        monkeypatch.setattr(formats, "crc64", lzma_crc64)  # ours takes seconds
    assert parse_original(rnnue1) == Weights(8, rnnue1[64:-4], -70_000)


@pytest.mark.parametrize(
    ("offset", "value", "cause"),
    [
        (8, 2, "version 2 is another architecture"),
        (8, 3, "RNNUE version 3"),
        (10, 128, "header size 128"),
        (14, 1, "king buckets 1"),
        (16, 512, "hidden size 512"),
        (18, 8, "output buckets 8"),
        (20, 1, "flags 1"),
        (20, 256, "activation 1"),
        (26, 200, "quantisation"),
        (32, 0, "other squares"),
        (40, 0, "payload size"),
    ],
)
def test_an_rnnue1_net_of_another_kind(rnnue1, offset, value, cause):
    header = patched(rnnue1[:56], offset, value)
    with pytest.raises(ValueError, match=cause):
        parse_original(header + struct.pack("<Q", lzma_crc64(header)) + rnnue1[64:])


def test_any_damage_to_an_rnnue1_net_is_noticed(rnnue1, monkeypatch):
    monkeypatch.setattr(formats, "crc64", lzma_crc64)  # ours takes seconds, interpreted
    for contents, cause in (
        (patched(rnnue1, 30, 1), "header is damaged"),
        (patched(rnnue1, 5_000_000, 1), "weights are damaged"),
        (rnnue1[:-1], "cut short"),
        (rnnue1 + b"\0", "too long"),
    ):
        with pytest.raises(ValueError, match=cause):
            parse_original(contents)
    chance = random.Random(1)
    for _ in range(60):
        with pytest.raises(ValueError, match=r"\w+ \w+"):
            parse_original(mangle_bytes(rnnue1, chance, within=64))


def test_a_mangled_psn1_net_is_refused_or_plays_a_legal_move(tmp_path):
    chance, playable = random.Random(1), []
    for _ in range(200):
        contents = mangle_bytes(PSN1, chance, within=40)
        try:
            parse_original(contents)
        except ValueError:
            continue
        playable.append(contents)
    assert 3 <= len(playable) < 150
    for contents in playable[:3]:
        (tmp_path / "a.bin").write_bytes(contents)
        with Engine(net=tmp_path / "a.bin", hash_megabytes=1) as engine:
            result = engine.search(Position(), Limits(nodes=100))
        assert result.best_move in Position().legal_moves()
        assert result.score.mate is None


def test_a_real_net_of_the_original(data):
    assert read_net(data / "pawnstar-v8.bin").king_buckets == 1
