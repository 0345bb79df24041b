import itertools
import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from jumprace import Bot
from jumprace.pettingzoo import env

# PettingZoo exempts its own board games from these by their names.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably should be",
    "ignore:Action mask numpy array is all zeros",
)


def play(game, choose):
    """What `last` told each agent when it left."""
    endings = {}
    for agent in game.agent_iter():
        observation, reward, terminated, truncated, _ = game.last()
        if terminated or truncated:
            endings[agent] = (reward, terminated, truncated)
        game.step(None if terminated or truncated else choose(observation))
    return endings


@pytest.mark.parametrize("ending", ["", ",limit=8"])
def test_the_standard_tests_pass(rules, ending):
    api_test(env(rules + ending, max_steps=120), num_cycles=200)
    seed_test(lambda: env(rules + ending), num_cycles=50)


def test_rendering(capsys):
    render_test(lambda render_mode: env("ugolki", render_mode=render_mode))
    assert "a  b  c" in capsys.readouterr().out
    assert "a  b  c" in env("ugolki", render_mode="ansi").render()
    assert "<svg" in env("ugolki", render_mode="svg").render()


@pytest.mark.parametrize(
    ("max_steps", "plies", "first", "second"),
    [(None, 2000, (-1, True, False), (1, True, False)), (8, 8, (0, False, True), (0, False, True))],
)
def test_a_player_that_stays_at_home_loses_unless_the_game_is_truncated(max_steps, plies, first, second):
    game, moves = env("ugolki", max_steps=max_steps), itertools.cycle(["d3-d4", "h4-h3", "d4-d3", "h3-h4"])
    game.reset(options={"position": game.game.position("d3,h8/h4,g4 1")})
    endings = play(game, lambda _: game.record.position.action(next(moves)))
    assert (endings, game.record.ply) == ({"player_0": first, "player_1": second}, plies)


def test_partners_share_their_reward():
    game = env("halma,size=8,men=3,players=4,teams=2")
    bot = Bot(game.game, "easy")
    endings = play(game, lambda _: game.record.position.action(bot.choose(game.record)))
    winner = game.record.outcome.winner
    assert endings == {f"player_{player}": (1 if player % 2 == winner else -1, True, False) for player in range(4)}


def test_an_agent_that_waits_sees_its_own_men_first_and_no_actions():
    game = env("halma,armies=2")
    game.reset(options={"position": "b1/a16/p14/m1 2"})
    waiting = pickle.loads(pickle.dumps(game)).observe("player_0")
    assert game.agent_selection == "player_1"
    assert np.argwhere(waiting["observation"][0]).tolist() == [[2, 0]]  # p14, turned half way round
    assert not waiting["action_mask"].any()


def test_a_refusal_changes_nothing():
    game = env("ugolki")
    for action in [0, -1, None]:
        with pytest.raises(ValueError):
            game.step(action)
    with pytest.raises(ValueError, match="over at its start"):
        game.reset(options={"position": "h8/g2 2"})
    assert (game.record.position, game.agent_selection) == (game.game.start(), "player_0")
