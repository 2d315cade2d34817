"""The options that a GUI can set: how each is declared, and how its value is read."""

import os
from dataclasses import dataclass
from typing import Final

from pawnstar.search.choice import SEARCH_NAMES
from pawnstar.search.limits import MAX_HASH, MAX_LINES, MAX_THREADS
from pawnstar.search.modern.tuning import DEFAULTS, IS_TUNING, allowed_range
from pawnstar.search.parallel.thread_pool import DEFAULT_HASH
from pawnstar.system.text import quoted
from pawnstar.thinking.levels import FULL_STRENGTH, MAX_ELO, MIN_ELO
from pawnstar.uci.parsing import clamped

EMPTY: Final = "<empty>"
TRUTHS: Final = {"true": 1, "on": 1, "yes": 1, "1": 1, "false": 0, "off": 0, "no": 0, "0": 0}


@dataclass(frozen=True)
class Option:
    name: str
    kind: str  # UCI's: spin, check, combo, string or button
    default: str = ""
    lowest: int = 0
    highest: int = 0
    choices: tuple[str, ...] = ()

    def declaration(self) -> str:
        words = f"option name {self.name} type {self.kind}"
        if self.kind != "button":
            words += f" default {self.default or EMPTY}"
        if self.kind == "spin":
            words += f" min {self.lowest} max {self.highest}"
        return words + "".join(f" var {choice}" for choice in self.choices)

    def read(self, text: str) -> tuple[str, str]:
        """The value in its standard spelling, and a complaint if it had to be changed."""
        if self.kind == "spin" and text:
            number, complaint = clamped(self.name, text, self.lowest, self.highest)
            return str(number), complaint
        if self.kind == "check" and text.lower() in TRUTHS:
            return "true" if TRUTHS[text.lower()] else "false", ""
        if self.kind == "combo" and text.lower() in self.choices:
            return text.lower(), ""
        if self.kind in ("string", "button"):
            # "Copy as path" on Windows adds the quotes.
            is_quoted = len(text) > 1 and text[0] == text[-1] == '"'
            return "" if text.lower() == EMPTY else text[1:-1] if is_quoted else text, ""
        wanted = {"spin": "a number", "check": "true or false", "combo": " or ".join(self.choices)}
        raise ValueError(f"{self.name} needs {wanted[self.kind]}, not {quoted(text)}")


def default_threads() -> tuple[str, str]:
    """The value, and any complaint about it."""
    text = os.environ.get("PAWNSTAR_THREADS", "").strip() or "1"
    number, complaint = clamped("PAWNSTAR_THREADS", text, 1, MAX_THREADS)
    return str(number), complaint


def declare_options(evaluator: str = "nnue") -> dict[str, Option]:
    """By lower-case name."""
    evaluators = ("nnue", "classical", "custom") if evaluator == "custom" else ("nnue", "classical")
    options = (
        Option("Hash", "spin", str(DEFAULT_HASH), 1, MAX_HASH),
        Option("Clear Hash", "button"),
        Option("Threads", "spin", default_threads()[0], 1, MAX_THREADS),
        Option("Ponder", "check", "false"),
        Option("Move Overhead", "spin", "30", 0, 10_000),
        Option("MultiPV", "spin", "1", 1, MAX_LINES),
        Option("OwnBook", "check", "true"),
        Option("BookFile", "string"),
        Option("EvalFile", "string"),
        Option("Evaluator", "combo", evaluator, choices=evaluators),
        Option("Search", "combo", "modern", choices=SEARCH_NAMES),
        Option("SyzygyPath", "string"),
        Option("Skill Level", "spin", str(FULL_STRENGTH), 0, FULL_STRENGTH),
        Option("UCI_LimitStrength", "check", "false"),
        Option("UCI_Elo", "spin", "1500", MIN_ELO, MAX_ELO),
        Option("UCI_Chess960", "check", "false"),
        Option("UCI_ShowWDL", "check", "false"),
        Option("UCI_AnalyseMode", "check", "false"),
        Option("Without", "string"),
        Option("Debug Log File", "string"),
    )
    constants = [
        Option(name, "spin", str(default), *allowed_range(name))
        for name, default in DEFAULTS.items()
        if IS_TUNING
    ]
    return {option.name.lower(): option for option in (*options, *constants)}
