import copy
import pickle
import sys
import threading

import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

from jumprace import Game, VectorEnv

SMALL = "ugolki,size=5,men=3,repetition=3"


def any_actions(info, rng):
    return np.array([rng.choice(np.flatnonzero(mask)) for mask in info["action_mask"]])


@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
def test_the_arrays_describe_the_positions(rules, dtype):
    env = VectorEnv(rules, 3, random_opening=(0, 5), max_steps=4, legal_actions=True, dtype=dtype, seed=1)
    (_, info), rng = env.reset(), np.random.default_rng(1)
    for step in range(1, 10):
        actions = any_actions(info, rng)
        reached = [position.play(action) for position, action in zip(env.positions(), actions, strict=True)]
        planes, rewards, terminated, truncated, info = env.step(actions)
        is_cut = step % 4 == 0
        assert (planes.dtype, rewards.any(), terminated.any()) == (dtype, False, False)
        assert list(truncated) == list(info["_final_obs"]) == [is_cut] * 3
        for index, (now, last) in enumerate(zip(env.positions(), reached, strict=True)):
            assert is_cut or now == last
            assert np.array_equal(planes[index], now.observation())
            assert np.array_equal(info["action_mask"][index], now.action_mask())
            legal, count = info["legal_actions"][index], info["legal_count"][index]
            assert (list(legal[:count]), set(legal[count:])) == (now.legal_actions(), {-1})
            assert info["army"][index] == now.army
            assert not is_cut or np.array_equal(info["final_obs"][index], last.observation())
            for key in ["side", "round", "turn_in_round", "distances"]:
                assert info[key][index].tolist() == getattr(now, key)
                assert not is_cut or info[f"final_{key}"][index].tolist() == getattr(last, key)


def test_a_win_rewards_its_mover_and_resets_in_the_same_step():
    game = Game("ugolki")
    start = game.position("d4/e5 2")
    env = VectorEnv(game, 2, starts=[start])
    _, rewards, terminated, truncated, info = env.step([start.action("e5-c3"), start.action("e5-f6")])
    assert (list(rewards), list(terminated), list(truncated)) == ([1, 0], [True, False], [False, False])
    assert info["side_rewards"].tolist() == [[-1, 1], [0, 0]]
    assert env.positions() == [start, start.play("e5-f6")]
    assert AutoresetMode(env.metadata["autoreset_mode"]) is AutoresetMode.SAME_STEP


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i4"])
def test_actions_may_have_any_integer_type(dtype):
    env = VectorEnv("ugolki,size=4,men=1", 2, masks=False)
    start = env.game.start()
    env.step(np.full(4, start.action("a1-b2"), dtype)[::2])
    assert env.positions() == [start.play("a1-b2")] * 2


def test_threads_pickles_and_copies_play_the_same_games():
    envs = [VectorEnv(SMALL, 7, opponent="easy", random_opening=(0, 3), threads=threads) for threads in [1, 3]]
    (_, info), _ = [env.reset(seed=5) for env in envs]
    rng, endings = np.random.default_rng(1), 0
    for step in range(60):
        if step % 7 == 0:
            envs[2:] = [pickle.loads(pickle.dumps(envs[1])), copy.copy(envs[0])]
        actions = any_actions(info, rng)
        first, *others = [env.step(actions) for env in envs]
        np.testing.assert_equal(others, [first] * 3)
        info, endings = first[4], endings + first[2].sum()
    assert endings > 0


def test_only_a_seed_repeats_the_openings():
    env = VectorEnv("halma", 4, random_opening=6)
    openings = [(env.reset(seed=seed), env.positions())[1] for seed in [1, None, 2, 1]]
    assert openings[0] == openings[3]
    assert len({position for positions in openings for position in positions}) == 12


def test_a_step_releases_the_gil():
    env, go, ran = VectorEnv("halma", 2, opponent="hard"), threading.Event(), []
    actions = env.game.start().legal_actions()[:2]
    other = threading.Thread(target=lambda: ran.append(go.wait()))
    other.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # Now the other thread runs only if this one lets go.
    try:
        go.set()
        env.step(actions)
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("spoil", "error", "words"),
    [
        (lambda good: [good, 0], ValueError, "action 0 is illegal in game 1"),
        (lambda good: [good, good + 65536], ValueError, "out of range in game 1"),
        (lambda good: [good, -1], ValueError, "-1 is out of range"),
        (lambda good: [good], ValueError, "shape"),
        (lambda good: [[good, good]], ValueError, "shape"),
        (lambda good: [good, float(good)], TypeError, "integers"),
        (lambda good: None, TypeError, "integers"),
    ],
)
def test_bad_actions_change_nothing(spoil, error, words, threads):
    env = VectorEnv("ugolki", 2, threads=threads)
    arrays = env.reset()
    before = copy.deepcopy(arrays)
    with pytest.raises(error, match=words):
        env.step(spoil(env.game.start().action("c3-e3")))
    np.testing.assert_equal(arrays, before)
    assert env.positions() == [env.game.start()] * 2


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"num_envs": 0}, "at least 1"),
        ({"num_envs": -1}, "out of range"),
        ({"num_envs": 2**62}, "memory"),
        ({"threads": 0}, "at least 1"),
        ({"max_steps": 0}, "at least 1"),
        ({"opponent": "expert"}, "level"),
        ({"random_opening": (3, 2)}, "fewest"),
        ({"starts": [Game("halma").start()]}, "not of `halma`"),
        ({"dtype": np.float64}, "uint8 or float32"),
        ({"seed": -1}, "out of range"),
    ],
)
def test_a_bad_setting_is_named(settings, words):
    with pytest.raises(ValueError, match=words):
        VectorEnv("ugolki", **{"num_envs": 2, **settings})


def test_an_array_that_was_made_read_only_is_refused():
    env = VectorEnv("ugolki", 1)
    env.reset()[0].flags.writeable = False
    with pytest.raises(ValueError, match="observations"):
        env.step([env.game.start().action("c3-e3")])
