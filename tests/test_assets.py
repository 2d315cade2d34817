"""Where the net and the book are looked for, and how files are replaced."""

import os
import sys

import pytest

from pawnstar.nnue.original.formats import psn1_bytes
from pawnstar.nnue.original.weights import Weights, layers_size
from pawnstar.system.files import FileChangedError, OutputFile, read_bytes, starts_with
from pawnstar.thinking import assets
from pawnstar.thinking.assets import BOOK, SHIPPED_NETS, Nets, load_book

NET = SHIPPED_NETS["original"]


def load_net(name, notify, search="original", looks_around=True):
    nets = Nets(notify, looks_around)
    nets.choose(name)
    return nets.of(search)


def write_net(path, bias):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(psn1_bytes(Weights(1, bytes(layers_size(1)), bias)))


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """In the order of the search. Each holds a book, and a net whose bias is its place."""
    folders = [tmp_path / "working", tmp_path / "bin", tmp_path / "package" / "data"]
    for place, folder in enumerate(folders):
        write_net(folder / NET, place)
        (folder / BOOK).write_text("e2e4")
    monkeypatch.chdir(folders[0])
    monkeypatch.setattr(sys, "argv", [str(folders[1] / "pawnstar")])
    monkeypatch.setattr(assets, "PACKAGE", folders[2].parent)
    return folders


def test_the_order_of_the_search(folders):
    for place, folder in enumerate(folders):
        notes = []
        assert load_net(None, notes.append).output_bias == place
        load_book(None, notes.append, looks_around=True)
        assert notes == [f"net: {folder / NET}", f"book: {folder / BOOK}"]
        (folder / NET).unlink()
        (folder / BOOK).unlink()
    for load in load_net, load_book:
        with pytest.raises(ValueError, match="cannot read"):
            load(None, print)


def test_only_the_original_under_uci_takes_a_net_that_lies_about(folders):
    for place, folder in enumerate(folders):
        write_net(folder / SHIPPED_NETS["modern"], place)
    assert load_net(None, print, "modern").output_bias == 2
    assert load_net(None, print, looks_around=False).output_bias == 2


def test_a_bad_file_that_was_only_found_is_passed_over_aloud(folders):
    (folders[0] / NET).write_bytes(b"PSN1")
    (folders[0] / BOOK).write_text("e2e5")
    notes = []
    assert load_net(None, notes.append).output_bias == 1
    load_book(None, notes.append, looks_around=True)
    assert "cut short" in notes[0]
    assert "e2e5" in notes[2]
    assert notes[3] == f"book: {folders[1] / BOOK}"


def test_a_name_comes_before_the_variable_and_the_variable_before_the_search(folders, monkeypatch):
    monkeypatch.setenv("PAWNSTAR_EVALFILE", str(folders[2] / NET))
    assert load_net(None, print).output_bias == 2
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folders[1]))
    assert load_net(f"~/{NET}", print).output_bias == 1


def test_a_file_asked_for_by_name_is_never_replaced(folders, monkeypatch):
    for load in (load_net, load_book):
        with pytest.raises(ValueError, match="cannot read missing"):
            load("missing", print)
        with pytest.raises(ValueError, match="it is a folder"):
            load("nnue", print)
    monkeypatch.setenv("PAWNSTAR_EVALFILE", "missing")
    with pytest.raises(ValueError, match="cannot read missing"):
        load_net(None, print)


@pytest.mark.skipif(sys.platform == "win32", reason="needs named pipes")
def test_a_pipe_is_neither_waited_on_nor_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    for use in (lambda: read_bytes(pipe, 100), lambda: OutputFile(pipe)):
        with pytest.raises(ValueError, match="a pipe or device"):
            use()


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")
def test_replacing_a_file_keeps_its_links_and_its_mode(tmp_path):
    OutputFile(file := tmp_path / "file").write(b"old")
    file.chmod(0o600)
    (link := tmp_path / "link").symlink_to(file)
    OutputFile(link, starts_with(b"old")).write(b"new")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", 0o600)
    assert sorted(tmp_path.iterdir()) == [file, link]


def test_only_our_own_unchanged_output_is_replaced_and_only_by_something(tmp_path):
    (path := tmp_path / "file").write_bytes(b"theirs")
    with pytest.raises(ValueError, match="something other than this command's output"):
        OutputFile(path, starts_with(b"ours"))
    output = OutputFile(path, starts_with(b"theirs"))
    with pytest.raises(ValueError, match="nothing to write"):
        output.write(b"")
    output.write(b"ours")
    path.write_bytes(b"ours, and more")
    with pytest.raises(FileChangedError):
        output.write(b"lost")
    assert (path.read_bytes(), [*tmp_path.iterdir()]) == (b"ours, and more", [path])


def test_a_file_that_appears_meanwhile_is_left_alone(tmp_path):
    output = OutputFile(path := tmp_path / "file")
    path.write_bytes(b"theirs")
    with pytest.raises(FileChangedError):
        output.write(b"ours")
    assert path.read_bytes() == b"theirs"
