"""The guide's pages, to be run as a reader would run them."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys

from references import PROJECT
from uci_process import environment

GUIDE = PROJECT / "docs" / "guide"
CHAPTERS = sorted(GUIDE.glob("[0-9]*.md"))


def blocks(text, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


class Chapter:
    """Commands run in `folder`."""

    def __init__(self, number, folder):
        (path,) = GUIDE.glob(f"{number}-*.md")
        self.lesson, _, self.exercise = path.read_text(encoding="utf-8").partition("## Try it")
        self.commands = "".join(blocks(self.exercise, "sh")).splitlines()
        self.folder = folder

    def says(self, words):
        """So that a test and the claim that it checks cannot drift apart."""
        assert words in " ".join(self.exercise.split())

    def examples(self, old="", new=""):
        """Run the `>>>` examples, after a reader's change to them, and give their variables."""
        found = doctest.DocTestParser().get_examples("".join(blocks(self.lesson, "pycon")))
        source, variables = "".join(example.source for example in found), {}
        exec(changed(source, old, new), variables)
        return variables

    def run(self, command, old="", new=""):
        """What a line of shell prints. It may begin with variables."""
        words, variables = shlex.split(changed(command, old, new)), {"PAWNSTAR_EVALFILE": None}
        while "=" in words[0]:
            variables.update([words.pop(0).split("=")])
        program = {"python": [sys.executable], "pawnstar": [sys.executable, "-m", "pawnstar"]}
        done = subprocess.run(
            program[words[0]] + words[1:],
            cwd=self.folder,
            env=environment(**variables),
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def edit(self, name, old, new):
        """Make the folder a checkout, whose source `python -m pawnstar` runs, and change a file."""
        if not (self.folder / "pawnstar").exists():
            ignored = shutil.ignore_patterns("__pycache__")
            shutil.copytree(PROJECT / "pawnstar", self.folder / "pawnstar", ignore=ignored)
            shutil.copy(PROJECT / "pawnstar.book", self.folder)
        path = self.folder / name
        path.write_text(changed(path.read_text(encoding="utf-8"), old, new), encoding="utf-8")

    def apply_diffs(self):
        for name, diff in re.findall(r'(?ms)^```diff title="(.*?)"\n(.*?)^```', self.lesson):
            lines = diff.splitlines(keepends=True)
            old, new = ("".join(line[1:] for line in lines if line[0] != out) for out in "+-")
            self.edit(name, old, new)


def changed(text, old, new):
    assert old in text
    return text.replace(old, new)
