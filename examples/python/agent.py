"""Reads a 16×16 Halma grid, searches for a second, and prints its move hop by hop.

In the grid, B starts at the top left, W starts at the bottom right, and a dot is an empty cell. Each line of the answer
is one step or hop, as the column and row of its two cells, counted from 0 at the top left.
"""

import argparse
import math
import sys
import time
from itertools import pairwise
from pathlib import Path

import jumprace

GAME = jumprace.Game("halma")
SYMBOLS = ".BW"
WIN = 10_000
WIDTH = 12  # how many of the moves that gain most are tried, below the root


def value(position: jumprace.Position, depth: int, alpha: float, beta: float, deadline: float) -> float:
    """Alpha-beta search: by how many steps the mover is ahead. A quicker win is worth more."""
    if outcome := position.outcome:
        return (WIN + depth) * outcome.rewards[position.side]
    if depth == 0:
        distances = position.distances
        return distances[1 - position.army] - distances[position.army]
    if time.monotonic() > deadline:
        raise TimeoutError
    for move, _gain in position.best_first()[:WIDTH]:
        alpha = max(alpha, -value(position.play(move), depth - 1, -beta, -alpha, deadline))
        if alpha >= beta:
            break
    return alpha


def choose(position: jumprace.Position, seconds: float) -> jumprace.Move:
    """Searches deeper and deeper, with the best move so far first, until the time is up or the result is known."""
    deadline, moves = time.monotonic() + seconds, [move for move, _gain in position.best_first()]
    depth, best = 0, 0.0
    try:
        while abs(best) < WIN:
            best = -math.inf
            for move in moves.copy():
                if (found := -value(position.play(move), depth, -math.inf, -best, deadline)) > best:
                    best = found
                    moves.remove(move)
                    moves.insert(0, move)
            depth += 1
    except TimeoutError:
        pass
    return moves[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grid", type=Path, help="the file with the grid")
    parser.add_argument("army", choices=list(SYMBOLS[1:]), help="who is to move")
    parser.add_argument("--seconds", type=float, default=1, help="how long to search (default: %(default)s)")
    options = parser.parse_args()
    if not 0 <= options.seconds < math.inf:
        parser.error("--seconds must be a number from 0 up")
    try:
        position = GAME.read_grid(options.grid.read_bytes(), SYMBOLS, "top-left", army=SYMBOLS.index(options.army) - 1)
    except (OSError, ValueError) as error:
        sys.exit(f"{options.grid}: {error}")
    if position.outcome:
        sys.exit(f"the game is over: {position.outcome}")

    coordinates, path = GAME.coordinates, position.path(choose(position, options.seconds))
    cells = [f"{file},{rank}" for rank, file in (coordinates[cell] for cell in path)]
    print("\n".join(f"{origin} {end}" for origin, end in pairwise(cells)) or "pass")


if __name__ == "__main__":
    main()
