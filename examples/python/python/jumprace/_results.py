"""What a Bot and a match report. The native module makes these, from their fields in order."""

from dataclasses import dataclass, field

from jumprace._native import Move


@dataclass(frozen=True)
class Analysis:
    """What a Bot thinks of a position.

    Attributes:
        lead: By how many moves the side to move is ahead. It is negative if that side is behind.
        win_in: If a win for the side to move is proven, how many of its own moves that takes.
        loss_in: If a loss for the side to move is proven, how many moves the winner needs.
        line: The best move, and then the moves that the bot expects.
        nodes: How many nodes were searched.
    """

    __module__ = "jumprace"

    lead: float
    win_in: int | None
    loss_in: int | None
    line: list[Move]
    nodes: int


@dataclass(frozen=True)
class Review:
    """What a Bot thinks of one move of a record.

    Attributes:
        played: The move that was played.
        grade: "fine", "inaccurate", "mistake" or "blunder".
        cost: How many moves of lead it gave away. It is 0 for a move that is fine.
        better: A better move, or None if this one is fine.
        analysis: The analysis of the position before the move.
    """

    __module__ = "jumprace"

    played: Move
    grade: str
    cost: float
    better: Move | None
    analysis: Analysis = field(repr=False)


@dataclass(frozen=True)
class Score:
    """How a player did in a match. As text it is, for example, "62% (52 to 71) in 100 games".

    Attributes:
        wins: The games that it won.
        draws: The games in which it shared the first place.
        losses: The games that it lost.
        unfinished: How many of all those games were cut off and judged.
        share: Its share of the points, from 0 to 1. A draw counts half.
        interval: The 95% confidence interval of the share.
    """

    __module__ = "jumprace"

    wins: int
    draws: int
    losses: int
    unfinished: int
    share: float
    interval: tuple[float, float]
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text
