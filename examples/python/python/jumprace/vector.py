"""Many games that step together."""

import operator
import secrets
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from jumprace._native import Batch, Game, Position
from jumprace._shared import as_game, check_max_steps, first_position

Info = dict[str, NDArray[Any]]

# The library's name for each array of the info, and Gymnasium's or ours.
_ARRAYS = {"masks": "action_mask", "rewards": "side_rewards", "last_observations": "final_obs"}
# The library writes these as unsigned numbers, and the info has them as int64.
_NUMBERS = {
    "legal_counts": "legal_count",
    "sides": "side",
    "armies": "army",
    "rounds": "round",
    "turns_in_round": "turn_in_round",
    "distances": "distances",
    "last_sides": "final_side",
    "last_rounds": "final_round",
    "last_turns_in_round": "final_turn_in_round",
    "last_distances": "final_distances",
}
# Without `copy`, these are written again in place. The others are so small that they are always new.
_LARGE = ("observations", "last_observations", "masks", "legal_actions")
_MOST_LEGAL_ACTIONS = 1024


class VectorEnv:
    """`num_envs` games that step together. `jumprace.gymnasium` makes a Gymnasium vector environment of it.

    Its autoreset mode is same-step: a step that ends or truncates a game also begins the next one. The observation is
    then of the new game, and the info's `final_` arrays describe the old one. Their other rows are 0.

    A game ends with rewards by its places. If the rules have no limit, it is judged after 2000 of your actions: a side
    that still has a man at home then ranks below the others.

    Args:
        rules: A Game, or its text.
        num_envs: How many games there are.
        opponent: The level at which the computer plays the other sides, such as "easy". With None you play all sides.
        side: The side that you play against an opponent. With None each game gives you every side in turn.
        random_opening: How many random moves begin each game, as a number or as (fewest, most).
        starts: The positions that the games start from, dealt out in turn. The default is the usual start.
        max_steps: After how many of your actions a game is truncated, with no rewards. It is then never judged.
        masks: Whether the info has `action_mask`, with a bool for each action.
        legal_actions: Whether the info has `legal_actions`: each game's legal indices, and then -1. It has room for
            1024, as int16, and is much smaller than a mask.
        dtype: The type of the observations, uint8 or float32.
        copy: With False, the next call overwrites the observations, `final_obs`, `action_mask` and `legal_actions`.
        forfeit: With True, an illegal action loses its game, and raises no error.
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
        side: int | None = None,
        random_opening: int | Sequence[int] = 0,
        starts: Iterable[Position | str] = (),
        max_steps: int | None = None,
        masks: bool = True,
        legal_actions: bool = False,
        dtype: DTypeLike = np.uint8,
        copy: bool = True,
        forfeit: bool = False,
        threads: int = 1,
        seed: int | None = None,
    ) -> None:
        if np.dtype(dtype) not in (np.uint8, np.float32):
            raise ValueError(f"expected the dtype uint8 or float32, not {np.dtype(dtype)}")
        if side is not None and opponent is None:
            raise ValueError("`side` needs an opponent: without one you play all sides")
        if isinstance(starts, str):
            raise TypeError(f"expected a list of positions as the starts, not {starts!r}")
        self.game = as_game(rules)
        self.num_envs = num_envs
        self._copy = copy
        self._starts = [self.game.position(start) for start in starts]
        self._settings: dict[str, Any] = {
            "max_steps": check_max_steps(max_steps),
            "random_opening": _fewest_and_most(random_opening),
            "opponent": opponent,
            "side": side,
            "starts": self._starts,
            "forfeit": forfeit,
            "threads": threads,
        }
        self._new_batch(secrets.randbits(64) if seed is None else seed, self._starts)
        self._arrays = _new_arrays(self.game, num_envs, dtype, masks, legal_actions)
        self._fill(None)
        self._is_unused = True

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[NDArray[Any], Info]:
        """Starts all the games anew, and returns (observations, info).

        If you give `options["position"]`, every game starts from there until the next reset.
        """
        if unknown := set(options or ()) - {"position"}:
            raise ValueError(f"the only option is `position`, not {unknown.pop()!r}")
        starts = [first_position(self.game, options)] if options else self._starts
        if seed is not None:
            self._new_batch(seed, starts)
        elif starts != self._settings["starts"]:
            self._new_batch((self._seed + 1) % 2**64, starts)
        elif not self._is_unused:
            self._batch.restart()
        self._fill(None)
        return self._arrays["observations"], self._info()

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[Any], NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Plays an action in each game, and returns (observations, rewards, terminated, truncated, info).

        If you play one side, `rewards` has a number for each game. In self-play it has a row for each game and a column
        for each side, since a game's end rewards all of them. An illegal action raises ValueError, and no game changes.
        """
        movers = self._arrays["sides"]
        self._fill(self._indices(actions))
        arrays, rewards = self._arrays, self._arrays["rewards"]
        has_one_side = self._settings["opponent"] is not None or rewards.shape[1] == 1
        rewards = rewards[np.arange(self.num_envs), movers] if has_one_side else rewards.copy()
        return arrays["observations"], rewards, arrays["ended"].copy(), arrays["cut_off"].copy(), self._info()

    def positions(self) -> list[Position]:
        """The position in which each game waits for its action, to draw or to search from."""
        return self._batch.positions()

    def _new_batch(self, seed: int, starts: list[Position]) -> None:
        settings = {**self._settings, "starts": starts}
        self._batch = Batch(self.game, self.num_envs, seed=seed, **settings)
        self._seed, self._settings = seed, settings

    def _indices(self, actions: ArrayLike) -> NDArray[np.uint16]:
        given = np.asarray(actions)
        if given.dtype.kind not in "iu":
            raise TypeError(f"the actions must be integers, not {given.dtype}")
        if given.shape != (self.num_envs,):
            raise ValueError(f"the actions must have the shape ({self.num_envs},), not {given.shape}")
        if np.count_nonzero(is_outside := (given < 0) | (given >= self.game.action_count)):
            raise ValueError(f"action {given[is_outside][0]} is out of range in game {is_outside.argmax()}")
        return given.astype(np.uint16)

    def _fill(self, actions: NDArray[np.uint16] | None) -> None:
        """Plays the actions, if there are any, and writes the next arrays."""
        arrays = {name: self._blank(name, old) for name, old in self._arrays.items()}
        try:
            self._batch.fill(arrays, actions)
        except BaseException:
            # Some rows may have been written. An exception from a signal can even come after a whole step.
            arrays["last_observations"][:] = 0
            self._batch.fill(arrays, None)
            raise
        finally:
            self._arrays, self._is_unused = arrays, False

    def _blank(self, name: str, old: NDArray[Any]) -> NDArray[Any]:
        """Room for an array. The library writes all of it, but of a `last_` array only the games that stop."""
        if self._copy or name not in _LARGE:
            return (np.zeros if name.startswith("last_") else np.empty)(old.shape, old.dtype)
        if name == "last_observations":
            old[self._arrays["ended"] | self._arrays["cut_off"]] = 0
        return old

    def _info(self) -> Info:
        arrays = self._arrays
        info = {key: arrays[name] for name, key in _ARRAYS.items() if name in arrays}
        info |= {key: arrays[name].astype(np.int64) for name, key in _NUMBERS.items()}
        if "legal_actions" in arrays:
            info["legal_actions"] = arrays["legal_actions"].view(np.int16)
        return info | {"_final_obs": arrays["ended"] | arrays["cut_off"]}

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_batch": self._batch.save_games()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle of release 0.1 lacks these three.
        vars(self).update({"_copy": True, "_starts": state["_settings"]["starts"], "_is_unused": False, **state})
        self._new_batch(self._seed, self._settings["starts"])
        self._batch.load_games(state["_batch"])
        self._arrays = {name: np.zeros_like(array) for name, array in self._arrays.items()}
        self._batch.fill(self._arrays, None)


def _fewest_and_most(plies: Any) -> tuple[int, int]:  # noqa: ANN401
    if np.shape(plies) not in ((), (2,)):
        raise ValueError(f"expected a number or (fewest, most) as the random opening, not {plies!r}")
    fewest, most = plies if np.ndim(plies) else (plies, plies)
    return operator.index(fewest), operator.index(most)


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
