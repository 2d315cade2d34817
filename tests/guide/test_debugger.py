"""docs/guide/debugger.md, typed into pdb. On the page, `...` stands for any lines."""

import doctest
import subprocess
import sys

from chapters import GUIDE, blocks, changed
from uci_process import environment

PAGE = (GUIDE / "debugger.md").read_text(encoding="utf-8")
(PROGRAM,) = blocks(PAGE, "python")


def answers(program, commands, folder):
    (folder / "step.py").write_text(program, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "step.py"],
        input="".join(f"{command}\n" for command in commands),
        cwd=folder,
        # The home folder could hold a .pdbrc.
        env=environment(PAWNSTAR_BUILD="interpreted", PYTHONBREAKPOINT=None, HOME=str(folder)),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split("(Pdb) ")[1:]


def test_the_session_goes_as_shown(tmp_path):
    steps = [step.split("\n", 1) for step in "".join(blocks(PAGE, "text")).split("(Pdb) ")[1:]]
    found = answers(PROGRAM, [command for command, _ in steps], tmp_path)
    for (command, shown), answer in zip(steps, found, strict=True):
        assert doctest.OutputChecker().check_output(shown, answer, doctest.ELLIPSIS), command


def test_the_modern_search_can_be_stopped_too(tmp_path):
    program = "from pawnstar.search.modern.negamax import negamax\n"
    program += changed(PROGRAM, '"original"', '"modern"')
    commands = ['tbreak negamax, "after Nd5-c7:" in repr(node)', "continue", "p node", "continue"]
    node = answers(program, commands, tmp_path)[2]
    assert node == "<Node after Nd5-c7: r3k3/2N5/8/8/8/8/7P/4K3 b>\n"
