"""`tox -e oldest` proves something only if it really has the lowest versions that we allow."""

import os
import re
import sys
import tomllib
from importlib import metadata

import pytest
import references
from packaging.version import Version

SETTINGS = tomllib.loads((references.PROJECT / "pyproject.toml").read_text(encoding="utf-8"))
REQUIREMENTS = {
    *SETTINGS["build-system"]["requires"],
    *SETTINGS["project"]["dependencies"],
    *SETTINGS["project"]["optional-dependencies"]["train"],
}


@pytest.mark.skipif("PAWNSTAR_EXPECTED_VERSIONS" not in os.environ, reason="for `tox -e oldest`")
@pytest.mark.skipif(sys.version_info >= (3, 13), reason="the oldest numpy is not for this Python")
@pytest.mark.parametrize("requirement", sorted(REQUIREMENTS))
def test_the_lowest_version_is_installed(requirement):
    name, lowest = re.match(r"([\w-]+)[>=]=([\d.]+)", requirement).groups()
    assert Version(metadata.version(name)) == Version(lowest)
