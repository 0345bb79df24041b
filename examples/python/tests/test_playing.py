import copy
import importlib.metadata
import pickle
import pydoc
import random
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import jumprace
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


def test_a_chain_is_shown_and_entered_hop_by_hop():
    position = UGOLKI.position("a1,b2,d4/h8 1")
    assert (position.path("a1-e5"), position.path("a1-a2")) == (["a1", "c3", "e5"], ["a1", "a2"])
    cells, stop = position.next_hops(["a1"])
    assert (sorted(cells), stop) == (["a2", "b1", "c3"], None)
    assert position.next_hops(("a1", "c3")) == (["e5"], Move("a1-c3"))
    assert position.play(["a1", "c3", "e5"]) == position.play("a1-e5")


def test_the_board_can_be_drawn():
    game = Game("ugolki,size=4,camp=2x1,holes=a3+d2")
    assert game.cells == [file + rank for rank in "4321" for file in "abcd"] == list(game.points)
    assert (game.homes, game.goals) == ([["a1", "b1"], ["c4", "d4"]], [["c4", "d4"], ["a1", "b1"]])
    assert (game.holes, game.coordinates["c2"], game.player_sides) == (["d2", "a3"], (1, 2), [0, 1])
    assert np.subtract(game.points["c2"], game.points["a1"]).tolist() == [2, -1]
    assert [distances["a1"] for distances in game.goal_distances] == [3, 0]
    assert game.start().array().tolist() == [[0, 0, -1, -1], [-1, -1, -1, -2], [-2, -1, -1, -1], [-1, -1, 1, 1]]
    salta = Game("salta")
    assert (salta.start().men[0][5], salta.goals[0][5]) == ("b2", "a9")


def test_a_grid_is_read_and_written():
    game, grid = Game("ugolki,size=4,camp=2x1"), ".BB.\n....\n....\n..WW\n"
    for text in [grid, grid.replace("\n", "\r\n").encode("utf-8-sig")]:
        position = game.read_grid(text, ".BW", "top-left", army=1, round=7)
        assert str(position) == "b1,c1/c4,d4 2 7"
    assert position.grid("012", "bottom-left", separator=",") == "0,0,2,2\n0,0,0,0\n0,0,0,0\n0,1,1,0\n"


def test_the_best_moves_come_first_with_their_gains():
    position = Game("chinese-checkers").start()
    moves, gains = zip(*position.best_first(), strict=True)
    assert (set(moves), list(gains)) == (set(position.moves()), sorted(gains, reverse=True))
    assert list(gains) == [position.distances[0] - position.play(move).distances[0] for move in moves]


def test_the_stable_hash_leaves_out_the_round():
    first, later, other = (UGOLKI.position(text).stable_hash for text in ["a1/h8 1 1", "a1/h8 1 9", "a1/h8 2 1"])
    assert first == later != other


def test_a_symmetry_permutes_the_actions():
    game = Game("halma")
    position, symmetries = game.start().play("e2-f2"), pickle.loads(pickle.dumps(game.symmetries()))
    assert len({symmetry.apply(position) for symmetry in symmetries}) == 4
    for symmetry in symmetries:
        image, permutation = symmetry.apply(position), symmetry.action_permutation(position.army)
        for move in position.moves():
            assert permutation[position.action(move)] == image.action(symmetry.apply_to_move(move))


def test_the_package_describes_itself():
    text = pydoc.render_doc(Game)
    assert all(words in text for words in ["super-chinese-checkers", "conspirators", "goal-lock", "duty"])
    assert jumprace.__version__ == importlib.metadata.version("jumprace")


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
        (lambda: UGOLKI.start().play(["a1", "a8"]), ValueError, "a1"),
        (lambda: UGOLKI.start().next_hops(["e3"]), ValueError, "no man on e3"),
        (lambda: UGOLKI.start().grid(".BW", "middle"), ValueError, "top-left"),
        (lambda: UGOLKI.read_grid("B?", ".BW", "top-left"), ValueError, "line 1"),
        (lambda: UGOLKI.symmetries()[0].apply(Game("halma").start()), ValueError, "not of `halma`"),
        (lambda: Record("a1/h8 1"), TypeError, "its text and a game"),
        (lambda: UGOLKI.start().observation(2), ValueError, "no army"),
        (lambda: UGOLKI.start().observation(-1), ValueError, "out of range"),
    ],
)
def test_a_bad_argument_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
