"""Print, one to a line, everything that a program can name: calls, flags and UCI options.

Usage: surface.py CHECKOUT. It describes whichever pawnstar is installed.
"""

import argparse
import contextlib
import enum
import inspect
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pawnstar
import pawnstar.analysis
from pawnstar.cli import main

COMMANDS = (
    "play",
    "analyse",
    "analyze",
    "explain",
    "uci",
    "bench",
    "perft",
    "match",
    "tune",
    "train",
)
SCRIPTS = ("stamp_net", "nnue_dump", "check_book", "check_golden", "check_mates")


def parameters(name, function):
    yield name
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{name} takes {each.name} at {place}"
        if each.kind is not each.POSITIONAL_ONLY:
            yield f"{name} takes {each.name}"
        if each.default is not each.empty:
            yield f"{name} can do without {each.name}"


def library():
    for module in (pawnstar, pawnstar.analysis):
        for name in module.__all__:
            value, name = getattr(module, name), f"{module.__name__}.{name}"
            if isinstance(value, enum.EnumType):
                yield from (f"{name}.{member.name} is {member.value}" for member in value)
                continue
            yield from parameters(name, value)
            for member in dir(value) if isinstance(value, type) else ():
                if member.startswith("_"):
                    continue
                found = getattr(value, member)
                is_method = inspect.isfunction(found) or inspect.ismethod(found)
                yield from (
                    parameters(f"{name}.{member}", found) if is_method else [f"{name}.{member}"]
                )


def flags(name, parser):
    yield name
    for action in parser._actions:
        if isinstance(action.choices, dict):
            for word, inner in action.choices.items():
                yield from flags(f"{name} {word}", inner)
        else:
            yield from (f"{name} {flag}" for flag in action.option_strings)


def parser_of(program):
    def caught(parser, *arguments):
        raise SystemExit(parser)

    argparse.ArgumentParser.parse_args = caught
    try:
        program()
    except SystemExit as error:
        return error.code


def programs(checkout):
    for command in COMMANDS:
        yield from flags("pawnstar", parser_of(lambda command=command: main([command])))
    sys.path.insert(0, str(checkout / "scripts"))
    for name in SCRIPTS:
        path = str(checkout / "scripts" / f"{name}.py")
        yield from flags(name, parser_of(lambda path=path: runpy.run_path(path, None, "__main__")))


def options():
    answer = subprocess.check_output([sys.executable, "-m", "pawnstar"], input="uci\n", text=True)
    for name, kind, rest in re.findall(r"(?m)^option name (.+?) type (\w+)(.*)", answer):
        yield f"option {name} is a {kind}"
        yield from (f"option {name} may be {word}" for word in re.findall(r"var (\S+)", rest))


if __name__ == "__main__":
    with contextlib.redirect_stdout(sys.stderr):
        lines = {*library(), *programs(Path(sys.argv[1])), *options()}
    print(*sorted(lines), sep="\n")
