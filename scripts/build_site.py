"""Build the manual, the guide and the API reference into a site that needs no server or network.

This is `tox -e docs`. Open index.html in the folder that it names.
"""

import argparse
import logging
import sys
import tempfile
from pathlib import Path
from typing import Final

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.structure.files import File, Files, InclusionLevel

from pawnstar.system.files import OutputFile, explained
from site_building.pages import Site

PROJECT: Final = Path(__file__).resolve().parent.parent


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """MkDocs calls this, since mkdocs.yml names this file as a hook."""
    site = Site(PROJECT)
    config.nav = site.menu()
    for name, contents in site.contents().items():
        file = File.generated(config, name, content=contents, inclusion=InclusionLevel.NOT_IN_NAV)
        files.append(file)
    return files


def build_into(folder: Path) -> int:
    """Says how many files. MkDocs empties its output folder, so it is not given the user's."""
    holds_site = (folder / "search" / "search_index.json").exists()
    with tempfile.TemporaryDirectory() as scratch:
        config = load_config(str(PROJECT / "mkdocs.yml"), site_dir=scratch)
        config.plugins.on_startup(command="build", dirty=False)
        build(config)
        files = [path for path in Path(scratch).rglob("*") if path.is_file()]
        targets = []
        for path in files:
            target = folder / path.relative_to(scratch)
            with explained("make", target.parent):
                target.parent.mkdir(parents=True, exist_ok=True)
            targets.append(OutputFile(target, lambda path: holds_site))
        for path, output in zip(files, targets, strict=True):
            output.write(path.read_bytes())
    return len(files)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=PROJECT / "site", help="default: site/"
    )
    folder = parser.parse_args(arguments).folder
    logging.basicConfig(format="build_site.py: %(message)s")
    try:
        count = build_into(folder)
    except (MkDocsException, ValueError) as error:
        print(f"build_site.py: {error}", file=sys.stderr)
        return 1
    print(f"{count} files; open {folder / 'index.html'}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
