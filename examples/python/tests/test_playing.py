import copy
import pickle
import random
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from jumprace import Game, Move, Outcome, Record

UGOLKI = Game("ugolki")
VECTORS = Path(__file__).parents[3] / "tests" / "vectors"


def test_moves_are_those_of_the_vectors():
    lines = [line for line in (VECTORS / "moves.txt").read_text().splitlines() if line and not line.startswith("#")]
    assert len(lines) > 100
    for line in lines:
        rules, text, moves = (field.strip() for field in line.split("|"))
        position = Game(rules).start() if text == "start" else Game(rules).position(text)
        assert sorted(map(str, position.moves())) == moves.split(), line


@pytest.mark.parametrize("perspective", ["mover", "fixed"])
def test_a_move_its_text_and_its_index_play_alike(rules, perspective):
    position, rng = Game(rules, perspective).start(), random.Random(1)
    for _ in range(60):
        actions = position.legal_actions()
        assert list(np.flatnonzero(position.action_mask())) == sorted(actions)
        move, action = rng.choice(list(zip(position.moves(), actions, strict=True)))
        assert (position.action(move), position.legal_move(action)) == (action, move)
        after = position.play(move)
        assert after != position
        assert {position.play(form) for form in [str(move), action, np.int64(action), np.uint16(action)]} == {after}
        position = after


def test_a_position_tells_what_its_text_says():
    position = Game("halma,players=4,teams=2,first=2").position("a1,b1/a16/p16/p1 3 7")
    assert (position.army, position.side, position.round, position.turn_in_round) == (2, 0, 7, 1)
    assert position.men == [["a1", "b1"], ["a16"], ["p16"], ["p1"]]
    assert (position.game.army_players, position.game.army_sides) == ([0, 1, 2, 3], [0, 1, 0, 1])
    assert UGOLKI.position("c3,h8/g2 1").distances == [2, 3]
    assert (Move("a1c3").origin, Move("a1c3").destination, Move("pass").origin) == ("a1", "c3", None)


def test_an_ending():
    position = UGOLKI.position("d4/e5 2").play("e5-c3")
    outcome = position.outcome
    assert (outcome.places, outcome.rewards, outcome.winner, outcome.reason) == ([2, 1], [-1, 1], 1, "finished")
    assert (str(outcome), position.moves(), UGOLKI.start().outcome) == ("places 2 1 (finished)", [], None)


def test_an_observation_is_turned_for_the_army_that_looks():
    def men(planes):
        return np.argwhere(planes[:2]).tolist()

    as_it_lies, turned = [[0, 2, 1], [1, 7, 7]], [[0, 0, 0], [1, 5, 6]]
    assert men(UGOLKI.position("b3/h8 2").observation()) == turned
    assert men(Game("ugolki", "fixed").position("b3/h8 2").observation()) == as_it_lies
    assert men(UGOLKI.position("b3/h8 1").observation(1)) == turned
    assert UGOLKI.start().observation().shape == UGOLKI.observation_shape == (6, 8, 8)


def test_values_survive_pickle_copy_and_repr():
    called = Game("salta,duty=called", "fixed").start()
    for move in ["e3-d4", "f8-e7", "d4-e5", "e7-f6", "a3-b4"]:
        called = called.play(move)
    for value in [UGOLKI, called.game, called, Move("salta"), Outcome("places 2 1 (finished, 25 points)")]:
        assert {value, pickle.loads(pickle.dumps(value)), copy.deepcopy(value), eval(repr(value))} == {value}
    assert UGOLKI.start() == Game("Ugolki").start()
    assert UGOLKI.start() not in [Game("ugolki,limit=9").start(), Game("ugolki", "fixed").start(), "ugolki"]


def test_a_notebook_gets_svg(rules):
    start = Game(rules).start()
    for shown in [start, Record(start)]:
        assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Game("chess"), ValueError, "halma"),
        (lambda: Game("halma,players=9"), ValueError, "players"),
        (lambda: Game("halma", "left"), ValueError, "`mover` or `fixed`"),
        (lambda: Game(None), TypeError, "str"),
        (lambda: UGOLKI.position("z9/a1 1"), ValueError, "z9"),
        (lambda: UGOLKI.start().play("e3-e4"), ValueError, "there is no man on e3"),
        (lambda: UGOLKI.start().play(Move("z1-z2")), ValueError, "z1"),
        (lambda: UGOLKI.start().play("\ud800"), ValueError, "surrogate"),
        (lambda: UGOLKI.start().play(0), ValueError, "may not pass"),
        (lambda: UGOLKI.start().play(UGOLKI.action_count), ValueError, str(UGOLKI.action_count)),
        (lambda: UGOLKI.start().play(-1), ValueError, "-1 is out of range"),
        (lambda: UGOLKI.start().play(10**30), ValueError, "out of range"),
        (lambda: UGOLKI.start().play(1.0), TypeError, "a Move, its text or an action index"),
        (lambda: UGOLKI.position("h8/g2 2").play("g2-g1"), ValueError, "over"),
        (lambda: UGOLKI.start().observation(2), ValueError, "no army"),
        (lambda: UGOLKI.start().observation(-1), ValueError, "out of range"),
    ],
)
def test_a_bad_argument_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
