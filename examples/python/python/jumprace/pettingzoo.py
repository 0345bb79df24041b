"""A PettingZoo environment. It needs the extra `pettingzoo`."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from jumprace._native import Game, Record
from jumprace._shared import as_game, check_max_steps, check_render_mode, draw, ending, first_position

__all__ = ["JumpraceEnv", "env"]

Observation = dict[str, NDArray[np.int8]]


class JumpraceEnv(AECEnv[str, Observation, Any]):
    """An AEC environment with an agent for each player: "player_0", "player_1" and so on.

    An agent observes the planes as its army sees them, and an action mask, which is empty unless it is to move. Its
    info has the `round`, the mover's `turn_in_round` and each army's `distances`. Rewards come when the game ends, and
    partners get the same. If the rules have no limit, the game is judged after 2000 actions. An illegal action
    raises ValueError, and changes nothing.

    Args:
        rules: A Game, or its text.
        max_steps: After how many actions the game is truncated, with no rewards. It is then never judged.
        render_mode: "ansi" returns the board as text, "svg" returns it as SVG, and "human" prints it after each step.

    Attributes:
        record: The game so far, which you can save or give to a Bot.
    """

    metadata = {"name": "jumprace_v0", "render_modes": ["ansi", "human", "svg"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, rules: Game | str, *, max_steps: int | None = None, render_mode: str | None = None) -> None:
        self.game = as_game(rules)
        self.render_mode = check_render_mode(render_mode, self.metadata["render_modes"])
        self._max_steps = check_max_steps(max_steps)
        self._army_agents = [f"player_{player}" for player in self.game.army_players]
        self._sides = dict(zip(self._army_agents, self.game.army_sides, strict=True))
        self.possible_agents = list(self._sides)
        self.action_spaces = {agent: spaces.Discrete(self.game.action_count) for agent in self.possible_agents}
        self.observation_spaces = {agent: _observation_space(self.game) for agent in self.possible_agents}
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        """A dict of `observation` and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The game's action indices."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game, from `options["position"]` if you give one. No game has any chance to seed."""
        self.record = Record(first_position(self.game, options))
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._describe()

    def step(self, action: int | None) -> None:
        """Plays the selected agent's action. Once the game has stopped, each agent must step with None."""
        if not self.agents:
            raise ValueError("the game has stopped: call reset")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} is still playing, and needs an action")
        self.record.play(action)
        self._describe()
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        """What an agent sees. A player with several armies looks through the one whose turn comes next."""
        if agent not in self._sides:
            raise ValueError(f"expected an agent among {self.possible_agents}, not {agent!r}")
        position, count = self.record.position, len(self._army_agents)
        order = [(position.army + later) % count for later in range(count)]
        army = next(army for army in order if self._army_agents[army] == agent)
        planes = position.observation(army if self.game.perspective == "mover" else None)
        is_to_move = army == position.army and not self.record.outcome
        mask = position.action_mask() if is_to_move else np.zeros(self.game.action_count, np.bool_)
        return {"observation": planes.view(np.int8), "action_mask": mask.view(np.int8)}

    def render(self) -> str | None:
        """Draws the board as the render mode says."""
        return draw(self.record.position, self.render_mode)

    def close(self) -> None:
        """Does nothing, since there is nothing to release."""

    def _describe(self) -> None:
        position = self.record.position
        outcome = self.record.outcome if self._max_steps else ending(self.record, self.record.ply)
        self.agent_selection = self._army_agents[position.army]
        self.rewards = {agent: outcome.rewards[side] if outcome else 0.0 for agent, side in self._sides.items()}
        self.terminations = dict.fromkeys(self.agents, outcome is not None)
        self.truncations = dict.fromkeys(self.agents, outcome is None and self.record.ply == self._max_steps)
        self.infos = {
            agent: {"round": position.round, "turn_in_round": position.turn_in_round, "distances": position.distances}
            for agent in self.agents
        }


def _observation_space(game: Game) -> spaces.Space[Any]:
    planes = spaces.Box(0, 1, game.observation_shape, np.int8)
    return spaces.Dict(observation=planes, action_mask=spaces.Box(0, 1, (game.action_count,), np.int8))


env = JumpraceEnv
