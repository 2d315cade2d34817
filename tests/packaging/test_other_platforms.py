"""`tox -e windows` and `tox -e arm` take minutes. What they say before they start is quick."""

import os
import subprocess
import sys

import pytest
import references


def refusal(script, folder, *arguments):
    """With no program on the PATH."""
    command = [sys.executable, references.PROJECT / "scripts" / script, *arguments]
    environment = os.environ | {"PATH": str(folder)}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("script", "packages"),
    [
        ("check_windows.py", ["gcc-mingw-w64-x86-64-win32", "wine64", "micromamba"]),
        ("check_arm.py", ["gcc-aarch64-linux-gnu", "qemu-user", "micromamba"]),
    ],
)
def test_everything_to_install_is_named_at_once(tmp_path, script, packages):
    said = refusal(script, tmp_path)
    assert [name for name in packages if name not in said] == []


def test_a_file_that_is_no_zip_is_named(tmp_path):
    (tmp_path / "notes.zip").write_text("only text")
    assert "notes.zip is not a zip" in refusal("check_windows.py", tmp_path, "--zip", "notes.zip")
