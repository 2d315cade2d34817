"""Build the engine as one file that can be moved, as OpenBench wants it. The Makefile runs this.

The file is a zip that this Python runs. Its `bench` is the modern search's.
"""

import argparse
import shutil
import sys
import tempfile
import uuid
import zipapp
from pathlib import Path

from building.foreign import PROJECT, run

sys.path.append(str(PROJECT))  # nothing is installed yet
from pawnstar.nnue.files import read_net
from pawnstar.system.files import OutputFile
from pawnstar.thinking.assets import SHIPPED_NETS


def is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return file.readline().startswith(b"#!") and file.read(2) == b"PK"


def build(target: Path, net: Path | None) -> None:
    output = OutputFile(target, is_ours)
    if net:
        read_net(net)
    with tempfile.TemporaryDirectory() as work:
        site = Path(work)
        run(sys.executable, "-m", "pip", "install", "--no-compile", "--target", site, PROJECT)
        if net:
            shutil.copy(net, site / "pawnstar" / "data" / SHIPPED_NETS["modern"])
        shutil.copy(Path(__file__).with_name("building") / "unpacking.py", site / "__main__.py")
        (site / "build-name").write_text(uuid.uuid4().hex, encoding="ascii")
        with output.replacing() as file:
            zipapp.create_archive(site, file, sys.executable, compressed=True)
    target.chmod(0o755)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="what to write")
    parser.add_argument(
        "--net", type=Path, help="for the modern search, in place of the shipped one"
    )
    arguments = parser.parse_args()
    try:
        build(arguments.file, arguments.net)
    except ValueError as error:
        sys.exit(f"build_single_file.py: {error}")


if __name__ == "__main__":
    main()
