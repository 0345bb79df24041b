import copy
import multiprocessing
import pickle
import sys
import threading

import numpy as np
import pytest

from jumprace import Game, VectorEnv

SMALL = "ugolki,size=5,men=3,repetition=3"


def any_actions(info, rng):
    return np.array([rng.choice(np.flatnonzero(mask)) for mask in info["action_mask"]])


@pytest.mark.parametrize(("dtype", "copy"), [(np.uint8, True), (np.float32, False)])
def test_the_arrays_describe_the_positions(rules, dtype, copy):
    env = VectorEnv(rules, 3, random_opening=(0, 5), max_steps=4, legal_actions=True, dtype=dtype, copy=copy, seed=1)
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
            assert np.array_equal(info["final_obs"][index], last.observation() * is_cut)
            for key in ["side", "round", "turn_in_round", "distances"]:
                assert info[key][index].tolist() == getattr(now, key)
                assert np.array_equal(info[f"final_{key}"][index], np.multiply(getattr(last, key), is_cut))
                assert info[key].dtype == info[f"final_{key}"].dtype == info["army"].dtype == np.int64


def test_later_steps_leave_what_was_returned_alone():
    env = VectorEnv("ugolki,limit=2", 3, legal_actions=True)
    info, rng, kept = env.reset()[1], np.random.default_rng(1), []
    for _ in range(9):
        step = env.step(any_actions(info, rng))
        kept.append((step, copy.deepcopy(step)))
        info = step[4]
    env.reset()
    np.testing.assert_equal(*zip(*kept, strict=True))
    assert [step[2].all() for step, _ in kept] == [False, False, False, True] * 2 + [False]


@pytest.mark.parametrize("copy", [True, False])
@pytest.mark.parametrize(("rules", "move", "gain"), [("chinese-checkers", "k3-k5", 2), ("conspirators", "i9", 1)])
def test_the_advised_shaping_rewards_a_good_move(rules, move, gain, copy):
    env = VectorEnv(rules, 1, copy=copy)
    info = env.reset()[1]
    next_info = env.step([env.game.start().action(move)])[4]
    assert (info["distances"] - next_info["distances"]).tolist() == [[gain, 0]]


def test_all_the_starts_are_used():
    starts = [f"a1/h8 1 {number}" for number in range(1, 101)]
    env = VectorEnv("ugolki", 8, starts=starts, max_steps=1)
    info, rounds = env.reset()[1], []
    for _ in range(25):
        rounds += info["round"].tolist()
        info = env.step(info["action_mask"].argmax(axis=1))[4]
    assert rounds == [*range(1, 101)] * 2


def test_a_reset_can_name_a_position_until_the_next():
    env = VectorEnv("ugolki", 2, random_opening=[0, 0])
    env.reset(options={"position": "c3/g7 2"})
    assert env.positions() == [env.game.position("c3/g7 2")] * 2
    env.reset()
    assert env.positions() == [env.game.start()] * 2
    with pytest.raises(ValueError, match="reset_mask"):
        env.reset(options={"reset_mask": np.ones(2, bool)})


@pytest.mark.parametrize(("side", "expected"), [(None, [[0, 1], [1, 2], [2, 0]]), (1, [[1, 1]] * 3)])
def test_the_learner_gets_every_side_unless_it_asks_for_one(side, expected):
    env = VectorEnv("chinese-checkers,players=3", 2, opponent="easy", side=side, seed=0)
    assert [env.reset()[1]["side"].tolist() for _ in range(3)] == expected


def test_a_learner_that_stays_at_home_loses():
    env = VectorEnv("ugolki,size=6,camp=2x2", 2, opponent="easy", masks=False, seed=1)
    env.reset()
    for step in range(1, 2001):
        # Its corner man never moves, so the opponent cannot fill its goal.
        moves = [(at, next(m for m in at.moves() if m.origin != ("a1", "f6")[at.army])) for at in env.positions()]
        _, rewards, terminated, truncated, _ = env.step([at.action(move) for at, move in moves])
        assert (list(terminated), truncated.any()) == ([step == 2000] * 2, False)
    assert list(rewards) == [-1, -1]


def test_a_learner_that_finishes_wins_though_the_others_cannot():
    game = Game("halma,size=6,men=1,players=3,hops=none,holes=b1+a2+b2+e1+e2+f2")
    start = game.position("e5/a6/c3 1")
    env = VectorEnv(game, 1, opponent="easy", side=0, starts=[start])
    assert [array.tolist() for array in env.step([start.action("e5-f6")])[1:4]] == [[1], [True], [False]]


def test_in_self_play_a_limit_rewards_the_side_that_did_not_move_last():
    start = Game("ugolki,limit=3").position("a1,h8/e4,d5 2 3")
    env = VectorEnv(start.game, 1, starts=[start])
    assert env.step([start.action("e4-e3")])[1].tolist() == [[-1, 1]]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system cannot fork")
def test_a_forked_child_can_step_with_threads():
    env = VectorEnv("ugolki", 4, threads=2)
    actions = env.step(env.reset()[1]["action_mask"].argmax(axis=1))[4]["action_mask"].argmax(axis=1)
    child = multiprocessing.get_context("fork").Process(target=env.step, args=[actions], daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_step_and_changes_no_game(threads, ctrl_c):
    env = VectorEnv("halma", 400, opponent="hard", side=0, masks=False, threads=threads)
    start = env.game.start()
    with ctrl_c():
        env.step([start.legal_actions()[0]] * 400)
    assert env.positions() == [start] * 400


def test_a_win_rewards_all_sides_and_resets_in_the_same_step():
    game = Game("ugolki")
    start = game.position("d4/e5 2")
    env = VectorEnv(game, 2, starts=[start])
    _, rewards, terminated, truncated, info = env.step([start.action("e5-c3"), start.action("e5-f6")])
    assert (rewards.tolist(), list(terminated), list(truncated)) == ([[-1, 1], [0, 0]], [True, False], [False, False])
    assert info["side_rewards"].tolist() == [[-1, 1], [0, 0]]
    assert env.positions() == [start, start.play("e5-f6")]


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
    env, go, ran = VectorEnv("halma", 2, opponent="hard", side=0), threading.Event(), []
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
    env = VectorEnv("ugolki", 2, copy=False, threads=threads)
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
        ({"random_opening": [1, 2, 3]}, "fewest, most"),
        ({"side": 0}, "needs an opponent"),
        ({"side": 2, "opponent": "easy"}, "no side"),
        ({"seed": -1}, "out of range"),
    ],
)
def test_a_bad_setting_is_named(settings, words):
    with pytest.raises(ValueError, match=words):
        VectorEnv("ugolki", **{"num_envs": 2, **settings})


def test_an_array_that_was_made_read_only_is_refused():
    env = VectorEnv("ugolki", 1, copy=False)
    env.reset()[0].flags.writeable = False
    with pytest.raises(ValueError, match="observations"):
        env.step([env.game.start().action("c3-e3")])
