import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers

import jumprace.gymnasium

pytestmark = pytest.mark.filterwarnings("error")

ID = "jumprace/Game-v0"
SHORT = "ugolki,size=6,men=3,limit=8"


def retreat(position):
    return position.best_first()[-1][0]


def play(env, choose, **reset):
    """The side, the number of steps and the last reward of one episode."""
    info, steps = env.reset(**reset)[1], 0
    side = info["side"]
    while True:
        assert np.array_equal(env.get_wrapper_attr("action_masks")(), info["action_mask"])
        position = env.unwrapped.record.position
        _, reward, terminated, truncated, info = env.step(position.action(choose(position)))
        steps += 1
        assert not truncated
        if terminated:
            return side, steps, reward
        assert (reward, info["side"]) == (0, side)


def test_the_checker_passes(rules):
    check_env(gymnasium.make(ID, rules=rules).unwrapped)


@pytest.mark.parametrize(
    "opponent", ["easy", jumprace.Bot(SHORT, "easy"), lambda position: position.best_first()[0][0]]
)
def test_the_learner_gets_every_side_and_loses_by_retreating(opponent):
    env = gymnasium.make(ID, rules=SHORT, opponent=opponent)
    assert [play(env, retreat, seed=seed) for seed in [0, None, None, 1]] == [(0, 8, -1), (1, 8, -1)] * 2


def test_the_learner_can_ask_for_a_side_and_win():
    env = gymnasium.make(ID, rules=SHORT, opponent=retreat, side=1)
    assert [play(env, lambda position: position.best_first()[0][0])[::2] for _ in range(2)] == [(1, 1)] * 2


def test_a_learner_that_stays_at_home_loses():
    env = gymnasium.make(ID, rules="ugolki,size=6,camp=2x2", side=0)
    assert play(env, lambda at: next(move for move in at.moves() if move.origin != "a1"), seed=1) == (0, 2000, -1)


def test_a_learner_that_finishes_wins_though_the_others_never_do():
    env = gymnasium.make(ID, rules="halma,size=8,men=1,players=3", opponent=retreat, side=0)
    assert play(env, lambda _: "g7-h8", options={"position": "g7/a8/g8 1"}) == (0, 1, 1)


def test_an_illegal_action_loses():
    env = gymnasium.make(ID, rules=SHORT)
    env.reset(seed=1)
    _, reward, terminated, truncated, info = env.step(0)
    assert (reward, terminated, truncated, info["illegal_action"]) == (-1, True, False, True)
    with pytest.raises(ValueError, match="call reset"):
        env.step(0)


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
def test_the_batch_reports_as_gymnasiums_own_does(mode):
    same_step = {"vector_kwargs": {"autoreset_mode": AutoresetMode.SAME_STEP}} if mode == "sync" else {}
    envs = gymnasium.make_vec(ID, 4, mode, rules=SHORT, opponent="easy", **same_step)
    assert isinstance(envs, gymnasium.vector.VectorEnv)
    assert envs.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP
    envs = wrappers.DictInfoToList(wrappers.RecordEpisodeStatistics(envs))
    observations, infos = envs.reset(seed=2, options={})
    assert [info["side"] for info in infos] == [0, 1, 0, 1]
    for step in range(1, 9):
        # The last game tries `pass`, which is illegal.
        actions = np.array([info["action_mask"].argmax() for info in infos[:3]] + [0])
        assert observations in envs.observation_space
        assert actions in envs.action_space
        observations, rewards, terminated, truncated, infos = envs.step(actions)
        assert (list(terminated), truncated.any()) == ([step == 8] * 3 + [True], False)
        assert ["final_obs" in info for info in infos] == ["final_info" in info for info in infos] == list(terminated)
        assert (rewards[3], infos[3]["final_info"]["illegal_action"], infos[3]["episode"]["l"]) == (-1, True, 1)
    for info in infos[:3]:
        assert (info["episode"]["r"], info["episode"]["l"], info["final_info"]["round"]) == (-1, 8, 9)
        assert info["final_obs"] in envs.single_observation_space
    envs.close()
    assert envs.closed


def test_wrappers_change_actions_and_rewards():
    envs = gymnasium.make_vec(ID, 3, rules=SHORT, max_episode_steps=1, dtype=np.float32)
    envs = wrappers.TransformAction(wrappers.ClipReward(envs, -0.5, 0.5), lambda actions: actions * [1, 1, 0])
    observations, rewards, terminated, truncated, _ = envs.step(envs.reset(seed=1)[1]["action_mask"].argmax(axis=1))
    assert (list(rewards), list(terminated), list(truncated)) == ([0, 0, -0.5], [0, 0, 1], [1, 1, 0])
    assert observations in envs.observation_space


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: gymnasium.make(ID, opponent="expert"), ValueError, "`hard`"),
        (lambda: gymnasium.make(ID, opponent=None), TypeError, "a level, a Bot or a function"),
        (lambda: gymnasium.make(ID, side=2), ValueError, "no side"),
        (lambda: gymnasium.make(ID, rules="ugolki", side=1).reset(options={"position": "d4/h1 1"}), ValueError, "turn"),
        (lambda: gymnasium.make_vec(ID, 2, opponent=retreat), TypeError, "sync"),
    ],
)
def test_a_bad_argument_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
