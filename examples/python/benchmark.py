"""Times Chinese Checkers beside OpenSpiel's, on one thread. It needs the extra `benchmark`.

Each library replays random legal actions that were chosen beforehand, so choosing them is not timed. The two take
turns, and the best of their runs counts.
"""

import random
import time
from collections.abc import Callable
from itertools import product
from types import SimpleNamespace

import numpy as np
import pyspiel
from open_spiel.python import rl_environment, vector_env

import jumprace

GAMES = 256
PLIES = 200  # of each game, when it is stepped alone
RUNS = 5
LEAST_SECONDS = 1  # of a run, since a very short one would more easily find a quiet moment

# It does the work once, and says how many steps that was.
Work = Callable[[], int]

OURS = jumprace.Game("chinese-checkers")
THEIRS = pyspiel.load_game("chinese_checkers")


def our_lines(plies: int) -> list[list[int]]:
    lines: list[list[int]] = [[] for _ in range(GAMES)]
    for line in lines:
        position = OURS.start()
        for _ in range(plies):
            line.append(random.choice(position.legal_actions()))
            position = position.play(line[-1])
    return lines


def their_lines(plies: int) -> list[list[int]]:
    lines: list[list[int]] = [[] for _ in range(GAMES)]
    for line in lines:
        state = THEIRS.new_initial_state()
        for _ in range(plies):
            line.append(random.choice(state.legal_actions()))
            state.apply_action(line[-1])
    return lines


def our_steps(lines: list[list[int]], with_listing: bool) -> Work:
    def work() -> int:
        for line in lines:
            position = OURS.start()
            for action in line:
                if with_listing:
                    position.legal_actions()
                position = position.play(action)
        return GAMES * PLIES

    return work


def their_steps(lines: list[list[int]], with_listing: bool) -> Work:
    def work() -> int:
        for line in lines:
            state = THEIRS.new_initial_state()
            for action in line:
                if with_listing:
                    state.legal_actions()
                state.apply_action(action)
        return GAMES * PLIES

    return work


def our_batch(lines: list[list[int]], dtype: str, copy: bool) -> Work:
    env, steps = jumprace.VectorEnv(OURS, GAMES, dtype=dtype, copy=copy), np.array(lines).T.copy()

    def work() -> int:
        env.reset()
        for actions in steps:
            env.step(actions)
        return steps.size

    return work


def their_batch(lines: list[list[int]]) -> Work:
    env = vector_env.SyncVectorEnv([rl_environment.Environment(THEIRS) for _ in range(GAMES)])
    steps = [[SimpleNamespace(action=line[ply]) for line in lines] for ply in range(PLIES)]

    def work() -> int:
        env.reset()
        for actions in steps:
            env.step(actions)
        return GAMES * PLIES

    return work


def speed(work: Work) -> float:
    start, steps = time.perf_counter(), 0
    while time.perf_counter() - start < LEAST_SECONDS:
        steps += work()
    return steps / (time.perf_counter() - start)


def main() -> None:
    random.seed(0)
    # The copy puts the integers next to each other in memory, so that fetching them costs little.
    ours, theirs = (np.array(lines(PLIES)).tolist() for lines in (our_lines, their_lines))
    races = {
        "play an action": (our_steps(ours, False), their_steps(theirs, False)),
        "list the actions, and play one": (our_steps(ours, True), their_steps(theirs, True)),
    }
    their_work = their_batch(theirs)
    for dtype, copy in product(["uint8", "float32"], [True, False]):
        name = f"batch of {GAMES}, {dtype} planes and masks, copy={copy}"
        races[name] = (our_batch(ours, dtype, copy), their_work)
    print("| steps a second | jumprace | OpenSpiel | ratio |\n|---|--:|--:|--:|")
    for name, works in races.items():
        our_speed, their_speed = np.max([[speed(work) for work in works] for _ in range(RUNS)], axis=0)
        print(f"| {name} | {our_speed:,.0f} | {their_speed:,.0f} | {our_speed / their_speed:.1f} |", flush=True)


if __name__ == "__main__":
    main()
