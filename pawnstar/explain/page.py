"""The tree, or the men's worth, as a web page. The files beside this hold looks and behaviour."""

from pathlib import Path
from typing import Final

from pawnstar.core.square import square_name
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.explain.tree import Branch, Tree
from pawnstar.explain.worth import (
    NET_UNIT,
    classical_terms,
    most_valuable,
    pawns_of_men,
    remark,
    short,
    verdict,
)
from pawnstar.pages.document import data_element, document
from pawnstar.position import Position, as_drawn

FOLDER: Final = Path(__file__).parent
TREE_TITLE: Final = "Pawnstar: a search, explained"
WORTH_TITLE: Final = "Pawnstar: an evaluation, explained"


def page(tree: Tree) -> str:
    notes = [*(tree.why.text if tree.why else ()), *tree.notes]
    data = {"summary": tree.summary(), "notes": notes, "root": shown(tree, tree.root, tree.root)}
    files = ("tree.html", "tree.css", "tree.js")
    return document(TREE_TITLE, FOLDER, *files) + data_element(data)


def shown(tree: Tree, branch: Branch, parent: Branch) -> dict[str, object]:
    move = branch.move
    if branch.san and branch.san.startswith("O-O"):
        move = str(as_drawn(Position(parent.fen, chess960=True), branch.san))
    return {
        "label": branch.label,
        "move": move,
        "order": branch.order,
        "fen": branch.fen,
        "depth": branch.depth,
        "window": tree.window_text(branch),
        "score": tree.score_text(branch),
        "isBest": branch.best,
        "nodes": branch.nodes,
        "reasons": [(reason.kind, reason.text) for reason in branch.reasons],
        "hidden": branch.hidden,
        "children": [shown(tree, child, branch) for child in branch.children],
    }


def worth_page(evaluator: Evaluator, position: Position) -> str:
    worth = pawns_of_men(evaluator, position)
    chief = most_valuable(worth)
    data = {
        "fen": position.fen(),
        "verdict": verdict(evaluator, position),
        "chief": None if chief is None else square_name(chief),
        "remark": remark(position, worth),
        "unit": NET_UNIT if evaluator.name == "nnue" else "",
        "worth": {square_name(square): short(pawns) for square, pawns in worth.items()},
        "terms": {name: f"{lead:+.2f}" for name, lead in classical_terms(position).items()},
    }
    files = ("worth.html", "worth.css", "worth.js")
    return document(WORTH_TITLE, FOLDER, *files) + data_element(data)
