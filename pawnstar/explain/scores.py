"""A search's scores as every part of `explain` writes them: in pawns, for the side to move."""

from pawnstar.core.score import MATE, is_mate


def pawns_of(score: int, pawn_value: int) -> float | None:
    """None for a mate, or for infinity."""
    return None if is_mate(score) else round(100 * score / pawn_value) / 100


def mate_of(score: int) -> int | None:
    """The move from the root on which the side to move mates or, if negative, is mated."""
    if not is_mate(score) or abs(score) > MATE:
        return None
    return (MATE - abs(score) + 1) // 2 * (1 if score > 0 else -1)


def score_text(score: int, pawn_value: int) -> str:
    if (pawns := pawns_of(score, pawn_value)) is not None:
        return f"{pawns:+.2f}" if pawns else "0.00"
    if (mate := mate_of(score)) is not None:
        return f"#{mate}"
    return "+inf" if score > 0 else "-inf"
