import subprocess
import sys

import references

from pawnstar.nnue.original.formats import psn1_bytes


def script(name, *arguments, text=""):
    command = [sys.executable, references.PROJECT / "scripts" / f"{name}.py", *arguments]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8")


def test_stamp_net(tmp_path, parity_weights):
    whole = psn1_bytes(parity_weights)
    raw, stamped = tmp_path / "raw.bin", tmp_path / "stamped.bin"
    raw.write_bytes(whole[32:] + b"bullet" * 10)
    assert script("stamp_net", raw, stamped).returncode == 0
    assert stamped.read_bytes() == whole
    assert "exists" in script("stamp_net", raw, stamped).stderr
    assert "already has a header" in script("stamp_net", stamped, tmp_path / "twice.bin").stderr


def test_nnue_dump_names_a_bad_line_and_does_the_rest():
    first, second = references.positions()[:2]
    text = f"\ufeff{first['fen']}\r\n\nnonsense\n{second['fen']}"
    done = script("nnue_dump", "--net", "parity", text=text)
    rows = ["\t".join((row["fen"], row["fast"], row["exact"])) for row in (first, second)]
    assert done.stdout.splitlines() == rows
    assert done.returncode == 1
    assert "line 3" in done.stderr
