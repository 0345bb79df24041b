"""What the environments have in common."""

import operator
from collections.abc import Sequence
from typing import Any

from jumprace._native import JUDGED_AFTER, Game, Outcome, Position, Record


def as_game(rules: Game | str) -> Game:
    """The game itself, or the game that a text names."""
    return rules if isinstance(rules, Game) else Game(rules)


def check_max_steps(max_steps: int | None) -> int | None:
    """The number itself, if a game can be truncated after so many steps."""
    if max_steps is not None and operator.index(max_steps) < 1:
        raise ValueError("max_steps must be at least 1")
    return max_steps


def check_render_mode(render_mode: str | None, modes: Sequence[str]) -> str | None:
    """The mode itself, if it is None or one of `modes`."""
    if render_mode not in (None, *modes):
        raise ValueError(f"expected a render mode among {modes}, not {render_mode!r}")
    return render_mode


def first_position(game: Game, options: dict[str, Any] | None) -> Position:
    """The position that the options of a reset ask for, or else the usual start."""
    given = (options or {}).get("position")
    start = game.start() if given is None else game.position(given)
    if start.outcome:
        raise ValueError(f"the game is over at its start: {start.outcome}")
    return start


def ending(record: Record, steps: int) -> Outcome | None:
    """How a game has ended after so many steps. One that has no limit is judged as in a VectorEnv."""
    is_judged = record.game.limit is None and steps >= JUDGED_AFTER
    return record.outcome or (record.position.judge() if is_judged else None)


def draw(position: Position, render_mode: str | None) -> str | None:
    """Draws the board as a render mode says."""
    if render_mode == "human":
        print(position.diagram(), end="\n\n")
    elif render_mode:
        return position.svg() if render_mode == "svg" else position.diagram()
    return None
