"""The ways of installing. tox itself makes and tests the compiled wheel."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest
import references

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


def test_from_a_git_url(tmp_path):
    if not (references.PROJECT / ".git").exists() or shutil.which("git") is None:
        pytest.skip("this is not a git checkout")
    done = install(f"git+{references.PROJECT.as_uri()}", tmp_path, PAWNSTAR_BUILD="interpreted")
    assert done.returncode == 0, done.stderr
    assert "running interpreted" in bench(tmp_path)
