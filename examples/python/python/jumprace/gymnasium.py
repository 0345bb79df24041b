"""Gymnasium environments for one learner. They need the extra `gymnasium`.

Importing this module registers "jumprace/Game-v0" for `gymnasium.make` and `gymnasium.make_vec`.

Gymnasium's tools try actions without the mask, so here an illegal action raises no error. It loses the game: the reward
is -1, the episode terminates, and `info["illegal_action"]` is true.
"""

from collections.abc import Callable
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import DTypeLike, NDArray

from jumprace._native import Bot, Game, Move, Position, Record
from jumprace._shared import as_game, check_render_mode, draw, ending, first_position
from jumprace.vector import VectorEnv

__all__ = ["GameEnv", "GameVectorEnv"]

Array = NDArray[Any]
Info = dict[str, Any]
Player = Callable[[Position], Move | str | SupportsIndex]


class GameEnv(gymnasium.Env[Array, Any]):
    """One learner, against an opponent that plays all the other sides.

    The info has the `action_mask`, the `side` and `army` to move, the `round`, the `turn_in_round` and each army's
    `distances`. The reward comes when the game ends, by your place. If the rules have no limit, the game is judged
    after 2000 of your actions. It also ends as soon as your side has finished.

    Args:
        rules: A Game, or its text.
        opponent: A level of the computer such as "easy", a Bot, or a function that takes a Position and returns a Move,
            its text or its action index.
        side: The side that you play. With None you get every side in turn.
        dtype: The type of the observations.
        render_mode: "ansi" returns the board as text, "svg" returns it as SVG, and "human" prints it after each step.

    Attributes:
        record: The game so far, which you can save or give to a Bot.
    """

    metadata = {"render_modes": ["ansi", "human", "svg"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        rules: Game | str = "chinese-checkers",
        opponent: str | Bot | Player = "easy",
        *,
        side: int | None = None,
        dtype: DTypeLike = np.uint8,
        render_mode: str | None = None,
    ) -> None:
        self.game = as_game(rules)
        self._sides = len(set(self.game.army_sides))
        if not isinstance(opponent, str | Bot) and not callable(opponent):
            raise TypeError(f"expected a level, a Bot or a function as the opponent, not {opponent!r}")
        if side not in (None, *range(self._sides)):
            raise ValueError(f"there is no side with the index {side!r} in a game of {self._sides}")
        self._opponent, self._side = opponent, side
        self._player = self._new_player(seed=0)
        self._turns = self._learner = self._steps = 0
        self._is_playing = False
        self.render_mode = check_render_mode(render_mode, self.metadata["render_modes"])
        self.observation_space = spaces.Box(0, 1, self.game.observation_shape, np.dtype(dtype).type)
        self.action_space = spaces.Discrete(self.game.action_count)
        self.record = Record(self.game.start())

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Starts a game, from `options["position"]` if you give one. The opponent moves until it is your turn."""
        record = Record(first_position(self.game, options))
        super().reset(seed=seed)
        self._turns = self._turns + 1 if seed is None else seed
        self._learner = self._turns % self._sides if self._side is None else self._side
        self._player = self._new_player(seed=int(self.np_random.integers(2**63)))
        self.record, self._steps, self._is_playing = record, 0, False
        if not self._let_opponent_play():
            raise ValueError(f"side {self._learner} gets no turn from this position: choose another `side`")
        self._is_playing = True
        return self._observe(is_illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Array, float, bool, bool, Info]:
        """Plays your action and the opponent's replies."""
        if not self._is_playing:
            raise ValueError("no game is in play: call reset")
        if not 0 <= action.__index__() < self.game.action_count:
            raise ValueError(f"action {action} is out of range")
        if not self.action_masks()[action.__index__()]:
            self._is_playing = False
            observation, info = self._observe(is_illegal=True)
            return observation, -1.0, True, False, info
        self.record.play(action)
        self._steps += 1
        # If an error of the opponent's comes through, it is not your turn, and the game cannot go on.
        self._is_playing = False
        has_turn = self._let_opponent_play()
        outcome = ending(self.record, self._steps) or (None if has_turn else self.record.position.judge())
        self._is_playing = outcome is None
        observation, info = self._observe(is_illegal=False)
        return observation, outcome.rewards[self._learner] if outcome else 0.0, outcome is not None, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal. MaskablePPO calls this."""
        return self.record.position.action_mask()

    def render(self) -> Any:  # noqa: ANN401
        """Draws the board as the render mode says."""
        return draw(self.record.position, self.render_mode)

    def _new_player(self, seed: int) -> Bot | Player:
        return Bot(self.game, self._opponent, seed=seed) if isinstance(self._opponent, str) else self._opponent

    def _let_opponent_play(self) -> bool:
        """Says whether the learner's turn came. It comes within a round, unless its side is out of the game."""
        record, player = self.record, self._player
        for _ in self.game.army_sides:
            if record.outcome or record.position.side == self._learner:
                break
            record.play(player.choose(record) if isinstance(player, Bot) else player(record.position))
        return not record.outcome and record.position.side == self._learner

    def _observe(self, *, is_illegal: bool) -> tuple[Array, Info]:
        position = self.record.position
        if self.render_mode == "human":
            self.render()
        return position.observation().astype(self.observation_space.dtype), {
            "action_mask": position.action_mask(),
            "side": position.side,
            "army": position.army,
            "round": position.round,
            "turn_in_round": position.turn_in_round,
            "distances": np.array(position.distances, np.int64),
            "illegal_action": is_illegal,
        }


class GameVectorEnv(gymnasium.vector.VectorEnv[Array, Array, Array]):
    """A `jumprace.VectorEnv` against the computer, with its arguments and its info.

    As in Gymnasium's own, the info has `final_obs` and `final_info` only after a step that stopped a game.
    `max_episode_steps` is Gymnasium's name for `max_steps`.
    """

    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}  # noqa: RUF012

    def __init__(
        self,
        rules: Game | str = "chinese-checkers",
        opponent: str = "easy",
        *,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        **settings: Any,  # noqa: ANN401
    ) -> None:
        if not isinstance(opponent, str):
            raise TypeError(
                f"expected a level as the opponent, not {opponent!r}. "
                "Use vectorization_mode='sync' for a function, and jumprace.VectorEnv for self-play"
            )
        settings = {"max_steps": max_episode_steps, **settings}
        self._env = VectorEnv(rules, num_envs, opponent=opponent, masks=True, forfeit=True, **settings)
        self.game, self.num_envs = self._env.game, num_envs
        dtype = np.dtype(settings.get("dtype", np.uint8)).type
        self.single_observation_space = spaces.Box(0, 1, self.game.observation_shape, dtype)
        self.single_action_space = spaces.Discrete(self.game.action_count)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._masks: NDArray[np.bool_] | None = None

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Starts all the games anew, as `jumprace.VectorEnv.reset` does."""
        observations, info = self._env.reset(seed=seed, options=options)
        super().reset(seed=seed)
        return observations, self._info(info, np.zeros(self.num_envs, np.bool_))

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        """Plays your action and the opponent's replies in each game."""
        indices = self._env._indices(actions)
        is_illegal = ~self.action_masks()[np.arange(self.num_envs), indices]
        observations, rewards, terminated, truncated, info = self._env.step(indices)
        return observations, rewards, terminated, truncated, self._info(info, is_illegal)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal in each game."""
        if self._masks is None:
            raise ValueError("no game is in play: call reset")
        return self._masks

    def positions(self) -> list[Position]:
        """The position in which each game waits for its action."""
        return self._env.positions()

    def _info(self, info: Info, is_illegal: Array) -> Info:
        self._masks, stopped = info["action_mask"], info.pop("_final_obs")
        final = {key.removeprefix("final_"): info.pop(key) for key in list(info) if key.startswith("final_")}
        if stopped.any():
            observations, planes = np.full(self.num_envs, None), final.pop("obs")
            for game in np.flatnonzero(stopped):
                observations[game] = planes[game]
            final["illegal_action"] = is_illegal.copy()
            final |= {f"_{key}": stopped.copy() for key in final}
            info |= {"final_obs": observations, "_final_obs": stopped, "final_info": final, "_final_info": stopped}
        return info | {"illegal_action": is_illegal}


gymnasium.register("jumprace/Game-v0", f"{__name__}:GameEnv", vector_entry_point=f"{__name__}:GameVectorEnv")
