"""What the two environments have in common."""

import operator

from jumprace._native import Game

MAX_STEPS = 2000
"""Where a game is truncated if its rules have no limit."""


def as_game(rules: Game | str) -> Game:
    """The game itself, or the game that a text names."""
    return rules if isinstance(rules, Game) else Game(rules)


def step_cap(game: Game, max_steps: int | None) -> int | None:
    """After how many steps a game is truncated. Unless the user says otherwise, one with a limit never is."""
    if max_steps is None:
        return None if game.limit else MAX_STEPS
    if operator.index(max_steps) < 1:
        raise ValueError("max_steps must be at least 1")
    return max_steps
