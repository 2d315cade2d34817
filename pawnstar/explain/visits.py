"""What is kept of a watched search: facts and words, and no boards."""

from __future__ import annotations

from dataclasses import dataclass, field

from pawnstar.core.move import PackedMove


@dataclass(frozen=True)
class Reason:
    """`technique` names the switch of what fired here, if anything did."""

    kind: str
    text: str
    technique: str | None = None


@dataclass(slots=True)
class Visit:
    """One search of one position. A move that is searched again has a visit for each time."""

    move: PackedMove
    depth: int
    alpha: int
    beta: int
    is_kept: bool = True
    score: int = 0
    nodes: int = 0
    order: str | None = None  # why the parent tried the move when it did
    reasons: list[Reason] = field(default_factory=list)
    searches: int = 0  # of children, whether or not they are kept
    children: list[Visit] = field(default_factory=list)
    is_best: bool = False  # on the best line, which is known only when the search is over

    # What its reasons are still being made from.
    scores: dict[PackedMove, int] = field(default_factory=dict)  # each move's last
    last_child: Visit | None = None
    skipped: set[PackedMove] = field(default_factory=set)
    table_move: PackedMove | None = None
    for_next_child: list[Reason] = field(default_factory=list)
    side_search: Reason | None = None  # what its children are for, while that is not its score
    stand_pat: int | None = None  # in quiescence
    is_settled: bool = False  # a reason has already said how it came by its score

    def begin_again(self) -> None:
        self.scores, self.skipped = {}, set()
        self.last_child = self.side_search = self.stand_pat = None
        self.is_settled = False
