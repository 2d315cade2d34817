"""Build the manual, the guide and the API reference into a site that needs no server or network.

This is `tox -e docs`. Open index.html in the folder that it names.
"""

import argparse
import sys
from pathlib import Path
from typing import Final

from pawnstar.system.files import explained, replace_file
from site_building.site import Site

PROJECT: Final = Path(__file__).resolve().parent.parent


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=PROJECT / "site", help="default: site/"
    )
    folder = parser.parse_args(arguments).folder
    try:
        files = Site(PROJECT).build()
        for name, contents in files.items():
            with explained("make", (folder / name).parent):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
            replace_file(folder / name, contents)
    except ValueError as error:
        print(f"build_site.py: {error}", file=sys.stderr)
        return 1
    print(f"{len(files)} files; open {folder / 'index.html'}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
