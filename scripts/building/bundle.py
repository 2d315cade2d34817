"""A folder that needs no Python: conda-forge's own, cut down, and pip's launcher to start it."""

import io
import json
import shutil
import zipfile
from importlib import metadata, resources
from pathlib import Path
from typing import Final

# The conda packages of which something is kept, and the files that go beside python.exe.
PARTS: Final = {
    "python": ("python.exe", "python3*.dll"),
    "libzlib": ("zlib.dll",),
    "libffi": ("Library/bin/ffi-*.dll",),
    "libexpat": ("Library/bin/libexpat.dll",),
    "bzip2": ("Library/bin/libbz2.dll",),
    "liblzma": ("Library/bin/liblzma.dll",),
}
UNUSED: Final = (
    *("__pycache__", "site-packages", "test", "_test*", "*_test.pyd", "xx*"),
    *("ensurepip", "venv", "idlelib", "lib2to3", "pydoc_data", "turtle*", "*msi*"),
    *("*tkinter*", "*sqlite3*", "_ssl.pyd", "_hashlib.pyd", "_decimal.pyd"),
    "_wmi.pyd",  # only for `platform`, which does without; under Wine it hangs
)
MINGW_LICENCE: Final = Path("/usr/share/doc/mingw-w64-common/copyright")
# conda-forge's package lacks the notices of what Python has taken from others. Debian's has them.
PYTHON_NOTICES: Final = max(
    Path("/usr/share/doc").glob("libpython3*-stdlib/copyright"),
    default=Path("/usr/share/doc/libpython3-stdlib/copyright"),
)
NOT_OURS_TO_GIVE: Final = ("vcruntime", "msvcp", "ucrtbase", "api-ms-")  # Microsoft's runtime
MAIN: Final = "import sys\n\nfrom pawnstar.cli import main\n\nsys.exit(main())\n"
READ_ME: Final = """\
Pawnstar, a chess engine for 64-bit Windows 10 or later.

In your chess GUI, add a UCI engine and choose pawnstar.exe. Keep the folder called python beside
it. In a terminal, `pawnstar play` plays a game, and `pawnstar --help` lists the rest.

If Windows says that VCRUNTIME140.dll is missing, install the Visual C++ Redistributable (x64) from
Microsoft. Most computers have it already.

Pawnstar is under the GPL, version 3, and its source is in python\\Lib\\site-packages\\pawnstar.
The folder called licences has the licence of everything here.
"""


def copy_python(conda: Path, into: Path) -> None:
    for name in ("DLLs", "Lib"):
        shutil.copytree(conda / name, into / name, ignore=shutil.ignore_patterns(*UNUSED))
    for pattern in (pattern for patterns in PARTS.values() for pattern in patterns):
        if not [shutil.copy(path, into) for path in conda.glob(pattern)]:
            raise RuntimeError(f"conda-forge's Python no longer has {pattern}")


def finish(folder: Path, conda: Path, version: str) -> None:
    """`folder` has a `python`, with pawnstar installed in it."""
    # With this file, Python heeds no other install's variables, registry keys or packages.
    paths = folder / "python" / f"python{version.replace('.', '')}._pth"
    paths.write_text("DLLs\nLib\nLib\\site-packages\n", encoding="ascii")
    (folder / "pawnstar.exe").write_bytes(launcher())
    (folder / "README.txt").write_text(READ_ME, encoding="ascii", newline="\r\n")
    gather_licences(folder / "licences", conda, folder / "python" / "Lib" / "site-packages")
    for path in folder.rglob("*.dll"):
        if path.name.lower().startswith(NOT_OURS_TO_GIVE):
            raise RuntimeError(f"the licence of {path.name} does not let us pass it on")


def launcher() -> bytes:
    """distlib's, which runs the zip at its own end with the Python that the line before names."""
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr("__main__.py", MAIN)
    program = resources.files("distlib").joinpath("t64.exe").read_bytes()
    return program + b"#!<launcher_dir>\\python\\python.exe\r\n" + script.getvalue()


def gather_licences(into: Path, conda: Path, site: Path) -> None:
    found = {"mingw-w64": [MINGW_LICENCE], "within-python": [PYTHON_NOTICES]}
    for record in (conda / "conda-meta").glob("*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        if package["name"] in PARTS:
            licences = Path(package["extracted_package_dir"], "info", "licenses")
            found[package["name"]] = [path for path in licences.iterdir() if is_text(path)]
    # The compiled library holds mypyc's runtime, and the program is distlib's.
    built_in = [metadata.distribution(name) for name in ("mypy", "distlib")]
    for wheel in (*built_in, *metadata.distributions(path=[str(site)])):
        names = [name for name in wheel.files or () if name.parts[0].endswith(".dist-info")]
        paths = [Path(name.locate()) for name in names if "LICEN" in str(name).upper()]
        found[wheel.name] = paths
    into.mkdir()
    for name, paths in found.items():
        if not paths:
            raise RuntimeError(f"{name} is bundled, but its licence was not found")
        (into / f"{name}.txt").write_bytes(b"\n\n".join(path.read_bytes() for path in paths))


def is_text(path: Path) -> bool:
    return path.suffix.lower() not in (".docx", ".rtf")
