"""Many games that step together."""

import secrets
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from jumprace._defaults import as_game, step_cap
from jumprace._native import Batch, Game, Position

Info = dict[str, NDArray[Any]]

# The library's name for each array of the info, and Gymnasium's or ours.
_INFO_KEYS = {
    "masks": "action_mask",
    "legal_counts": "legal_count",
    "sides": "side",
    "armies": "army",
    "rounds": "round",
    "turns_in_round": "turn_in_round",
    "distances": "distances",
    "rewards": "side_rewards",
    "last_observations": "final_obs",
    "last_sides": "final_side",
    "last_rounds": "final_round",
    "last_turns_in_round": "final_turn_in_round",
    "last_distances": "final_distances",
}
_MOST_LEGAL_ACTIONS = 1024


class VectorEnv:
    """`num_envs` games that step together, with the calls of a Gymnasium vector environment.

    Its autoreset mode is same-step: a step that ends or truncates a game also begins the next one. The observation is
    then of the new game, and the info's `final_` arrays describe the old one.

    The environment owns the arrays that it returns, and the next call overwrites them. Copy what you want to keep.

    Args:
        rules: A Game, or its text.
        num_envs: How many games there are.
        opponent: The level at which the computer plays the other sides, such as "easy". You play the side that is to
            move when a game begins, after its random opening. With None you play all sides.
        random_opening: How many random moves begin each game, as a number or as (fewest, most).
        starts: The positions that the games start from, dealt out in turn. The default is the usual start.
        max_steps: After how many of your actions a game is truncated. The default is 2000 if the rules have no limit.
        masks: Whether the info has `action_mask`, with a bool for each action.
        legal_actions: Whether the info has `legal_actions`: each game's legal indices, and then -1. It is much
            smaller than a mask, and has room for 1024.
        dtype: The type of the observations, uint8 or float32.
        threads: How many threads share a step. They pay with an opponent or with thousands of games, and do not
            change the result.
        seed: Decides the openings and the opponent's moves. With None they differ in each run.
    """

    metadata: ClassVar[dict[str, str]] = {"autoreset_mode": "SameStep"}

    def __init__(
        self,
        rules: Game | str,
        num_envs: int,
        *,
        opponent: str | None = None,
        random_opening: int | tuple[int, int] = 0,
        starts: Sequence[Position] = (),
        max_steps: int | None = None,
        masks: bool = True,
        legal_actions: bool = False,
        dtype: DTypeLike = np.uint8,
        threads: int = 1,
        seed: int | None = None,
    ) -> None:
        if np.dtype(dtype) not in (np.uint8, np.float32):
            raise ValueError(f"expected the dtype uint8 or float32, not {np.dtype(dtype)}")
        self.game = as_game(rules)
        self.num_envs = num_envs
        self._settings: dict[str, Any] = {
            "max_steps": step_cap(self.game, max_steps),
            "random_opening": random_opening if isinstance(random_opening, tuple) else (random_opening,) * 2,
            "opponent": opponent,
            "starts": list(starts),
            "threads": threads,
        }
        self._new_batch(secrets.randbits(64) if seed is None else seed)
        self._adopt(_new_arrays(self.game, num_envs, dtype, masks, legal_actions))
        self._batch.fill(self._arrays, None)

    def reset(self, *, seed: int | None = None) -> tuple[NDArray[Any], Info]:
        """Starts all the games anew, and returns (observations, info)."""
        if seed is None:
            self._batch.restart()
        else:
            self._new_batch(seed)
        self._batch.fill(self._arrays, None)
        return self._arrays["observations"], self._info()

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[Any], NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Plays an action in each game, and returns (observations, rewards, terminated, truncated, info).

        A reward is for the side that played the action. The info's `side_rewards` has those of all sides. An illegal
        action raises ValueError, and no game changes.
        """
        arrays, indices = self._arrays, self._indices(actions)
        movers = self._first_rewards + arrays["sides"]
        try:
            self._batch.fill(arrays, indices)
        except ValueError:
            self._batch.fill(arrays, None)  # Other threads may have written their rows.
            raise
        rewards = arrays["rewards"].take(movers)
        return arrays["observations"], rewards, arrays["ended"], arrays["cut_off"], self._info()

    def positions(self) -> list[Position]:
        """The position in which each game waits for its action, to draw or to search from."""
        return self._batch.positions()

    def _new_batch(self, seed: int) -> None:
        self._batch = Batch(self.game, self.num_envs, seed=seed, **self._settings)
        self._seed = seed

    def _indices(self, actions: ArrayLike) -> NDArray[np.uint16]:
        given = np.asarray(actions)
        if given.dtype.kind not in "iu":
            raise TypeError(f"the actions must be integers, not {given.dtype}")
        if given.shape != (self.num_envs,):
            raise ValueError(f"the actions must have the shape ({self.num_envs},), not {given.shape}")
        indices = given.astype(np.uint16)
        if np.count_nonzero(wrapped := indices != given):
            raise ValueError(f"action {given[wrapped][0]} is out of range in game {wrapped.argmax()}")
        return indices

    def _adopt(self, arrays: Info) -> None:
        self._arrays = arrays
        self._first_rewards = np.arange(self.num_envs) * arrays["rewards"].shape[1]
        self._views = {key: arrays[name] for name, key in _INFO_KEYS.items() if name in arrays}
        # Signed, so that a difference of two distances does not wrap round.
        for key in ("distances", "final_distances"):
            self._views[key] = self._views[key].view(np.int32)
        if "legal_actions" in arrays:
            self._views["legal_actions"] = arrays["legal_actions"].view(np.int16)

    def _info(self) -> Info:
        return {**self._views, "_final_obs": self._arrays["ended"] | self._arrays["cut_off"]}

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_views": None, "_batch": self._batch.save_games()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._adopt({name: array.copy() for name, array in self._arrays.items()})
        self._new_batch(self._seed)
        self._batch.load_games(state["_batch"])


def _new_arrays(game: Game, games: int, dtype: DTypeLike, masks: bool, legal_actions: bool) -> Info:
    def rows(kind: DTypeLike, *shape: int) -> NDArray[Any]:
        return np.zeros((games, *shape), kind)

    arrays = {
        "observations": rows(dtype, *game.observation_shape),
        "sides": rows(np.uint8),
        "rounds": rows(np.uint32),
        "turns_in_round": rows(np.uint8),
        "distances": rows(np.uint32, len(game.army_sides)),
    }
    arrays |= {f"last_{name}": np.zeros_like(array) for name, array in arrays.items()}
    arrays |= {
        "armies": rows(np.uint8),
        "legal_counts": rows(np.uint16),
        "rewards": rows(np.float32, max(game.army_sides) + 1),
        "ended": rows(np.bool_),
        "cut_off": rows(np.bool_),
    }
    if masks:
        arrays["masks"] = rows(np.bool_, game.action_count)
    if legal_actions:
        arrays["legal_actions"] = rows(np.uint16, min(game.action_count, _MOST_LEGAL_ACTIONS))
    return arrays
