"""The tree as one web page that needs nothing else. page.html holds its looks and behaviour."""

import json
from importlib.resources import files

from pawnstar.explain.tree import Branch, Tree


def page(tree: Tree) -> str:
    data = {"summary": tree.summary(), "notes": tree.notes, "root": shown(tree.root)}
    # With no "<" in it, nothing in the data can end its script element.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    template = files("pawnstar.explain").joinpath("page.html").read_text(encoding="utf-8")
    return template.replace("@TREE@", text)


def shown(branch: Branch) -> dict[str, object]:
    return {
        "label": branch.label,
        "move": branch.move,
        "order": branch.order,
        "fen": branch.fen,
        "depth": branch.depth,
        "window": branch.window_text(),
        "score": branch.score_text(),
        "isExact": branch.alpha < branch.score < branch.beta,
        "nodes": branch.nodes,
        "reasons": [(reason.kind, reason.text) for reason in branch.reasons],
        "hidden": branch.hidden,
        "children": [shown(child) for child in branch.children],
    }
