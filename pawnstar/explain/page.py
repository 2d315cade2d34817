"""The tree, or the men's worth, as a web page. The files beside this hold looks and behaviour."""

from pathlib import Path
from typing import Final

from pawnstar.core.square import square_name
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.explain.tree import Branch, Tree
from pawnstar.explain.worth import NET_UNIT, classical_terms, pawns_of_men, short, verdict
from pawnstar.pages.document import data_element, document
from pawnstar.position import Position

FOLDER: Final = Path(__file__).parent


def page(tree: Tree) -> str:
    data = {"summary": tree.summary(), "notes": tree.notes, "root": shown(tree.root)}
    files = ("tree.html", "tree.css", "tree.js")
    return document("Pawnstar: a search, explained", FOLDER, *files) + data_element(data)


def shown(branch: Branch) -> dict[str, object]:
    return {
        "label": branch.label,
        "move": branch.move,
        "order": branch.order,
        "fen": branch.fen,
        "depth": branch.depth,
        "window": branch.window_text(),
        "score": branch.score_text(),
        "isBest": branch.best,
        "nodes": branch.nodes,
        "reasons": [(reason.kind, reason.text) for reason in branch.reasons],
        "hidden": branch.hidden,
        "children": [shown(child) for child in branch.children],
    }


def worth_page(evaluator: Evaluator, position: Position) -> str:
    worth = pawns_of_men(evaluator, position)
    data = {
        "fen": position.fen(),
        "verdict": verdict(evaluator, position),
        "unit": NET_UNIT if evaluator.name == "nnue" else "",
        "worth": {square_name(square): short(pawns) for square, pawns in worth.items()},
        "terms": {name: f"{lead:+.2f}" for name, lead in classical_terms(position).items()},
    }
    files = ("worth.html", "worth.css", "worth.js")
    return document("Pawnstar: an evaluation, explained", FOLDER, *files) + data_element(data)
