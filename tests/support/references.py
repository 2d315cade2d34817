"""The files of expected results."""

import csv
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "reference"
PROJECT = FOLDER.parent.parent
SAVED = FOLDER / "saved"  # files as people and programs saved them


def lines(name):
    return (FOLDER / name).read_text(encoding="utf-8").splitlines()


def positions():
    return list(csv.DictReader(lines("positions.tsv"), delimiter="\t"))
