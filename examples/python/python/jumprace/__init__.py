"""Chinese Checkers, Halma, Ugolki, Pyramid, Salta and Conspirators, for play and for learning.

Start with `Game`. For learning there are `VectorEnv`, `jumprace.gymnasium` and `jumprace.pettingzoo`.
"""

from jumprace._native import Bot, Game, Move, Outcome, Position, Record, Symmetry, __version__, play_match
from jumprace._results import Analysis, Review, Score
from jumprace.vector import VectorEnv

__all__ = [
    "Analysis",
    "Bot",
    "Game",
    "Move",
    "Outcome",
    "Position",
    "Record",
    "Review",
    "Score",
    "Symmetry",
    "VectorEnv",
    "__version__",
    "play_match",
]
