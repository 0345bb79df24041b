"""Chinese Checkers, Halma, Ugolki, Pyramid, Salta and Conspirators, for play and for learning.

Start with `Game`. For learning there are `VectorEnv` and `jumprace.pettingzoo.env`.
"""

from jumprace._native import Analysis, Bot, Game, Move, Outcome, Position, Record, Review, Score, play_match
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
    "VectorEnv",
    "play_match",
]
