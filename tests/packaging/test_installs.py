"""The ways of installing. tox itself makes and tests the compiled wheel."""

import os
import shutil
import subprocess
import sys
import zipfile

import nets
import pytest
import references

from pawnstar.nnue.modern.psn2 import psn2_bytes

pytest.importorskip("hatchling")
pytest.importorskip("build")


def python(*arguments, cwd, **variables):
    command = [sys.executable, "-m", *map(str, arguments)]
    environment = os.environ | variables
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)


def install(source, folder, **variables):
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir"]
    return python("pip", "install", *options, "--target", "site", source, cwd=folder, **variables)


def bench(folder):
    done = python("pawnstar", "bench", 1, cwd=folder, PYTHONPATH=str(folder / "site"))
    assert f"net: {folder / 'site' / 'pawnstar' / 'data'}" in done.stdout
    assert done.stdout.endswith(" nps\n")
    return done.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """An sdist, and the pure wheel made from it."""
    folder = tmp_path_factory.mktemp("dist")
    arguments = ["--no-isolation", "--outdir", folder, references.PROJECT]
    done = python("build", *arguments, cwd=folder, PAWNSTAR_BUILD="interpreted")
    assert done.returncode == 0, done.stderr
    return next(folder.glob("*.tar.gz")), next(folder.glob("*.whl"))


def test_the_pure_wheel(built, tmp_path):
    wheel = built[1]
    assert wheel.name.endswith("-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {"pawnstar/py.typed", "pawnstar/data/pawnstar.book"} <= set(archive.namelist())
    assert install(wheel, tmp_path).returncode == 0
    assert "running interpreted" in bench(tmp_path)


def test_with_no_compiler_the_install_succeeds_and_says_so(built, tmp_path):
    done = install(built[0], tmp_path, CC=str(tmp_path / "no-such-compiler"))
    assert done.returncode == 0, done.stderr
    assert "running interpreted" in bench(tmp_path)


def test_a_failed_compile_is_an_error(built, tmp_path):
    done = install(built[0], tmp_path, CFLAGS="-DCPyTagged=broken!")
    assert done.returncode != 0
    assert "CompileError" in done.stderr
    assert not (tmp_path / "site" / "pawnstar").exists()


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
def test_the_single_file_for_openbench_moves_and_benches_the_modern_search(tmp_path):
    variables = os.environ | {"PAWNSTAR_BUILD": "interpreted", "XDG_CACHE_HOME": str(tmp_path)}
    variables |= {"PIP_NO_DEPS": "1", "PIP_NO_BUILD_ISOLATION": "0"}  # pip reads 0 as "none"
    variables["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), variables["PATH"]])
    net = tmp_path / "my net.bin"
    net.write_bytes(psn2_bytes(nets.random_net(64)))
    command = ["make", "-j", f"EXE={tmp_path / 'built'}", f"EVALFILE={net}"]
    subprocess.run(command, cwd=references.PROJECT, env=variables, check=True)
    arguments = ["bench", "2", "--search", "modern"]
    expected = python("pawnstar", *arguments, cwd=tmp_path, PAWNSTAR_EVALFILE=str(net)).stdout
    net.unlink()
    moved = (tmp_path / "built").rename(tmp_path / "moved")
    found = subprocess.check_output([moved, *arguments[:2]], env=variables, text=True)
    assert found.split()[-4:-2] == expected.split()[-4:-2]


def test_from_a_git_url(tmp_path):
    if not (references.PROJECT / ".git").exists() or shutil.which("git") is None:
        pytest.skip("this is not a git checkout")
    done = install(f"git+{references.PROJECT.as_uri()}", tmp_path, PAWNSTAR_BUILD="interpreted")
    assert done.returncode == 0, done.stderr
    assert "running interpreted" in bench(tmp_path)
