"""Pickles that release 0.1 wrote. At the limit, army 0 wins by count, and would lose by progress."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from jumprace import Game, Move, Outcome

BY_COUNT = Game("ugolki,limit=3,rank=count")
LAST = "a1,h8/e4,d5 2 3"


@pytest.fixture
def old():
    return pickle.loads((Path(__file__).parents[3] / "tests" / "fixtures" / "pickle-limit.pickle").read_bytes())


def test_values_keep_their_meaning(old):
    assert old["game"] == old["position"].game == old["record"].game == BY_COUNT
    assert old["position"].outcome == old["record"].outcome == old["outcome"] == Outcome("places 1 2 (limit)")
    assert old["move"] == Move("e4-e3")
    for record in [old["tagged_record"], pickle.loads(pickle.dumps(old["tagged_record"]))]:
        assert (record.tags, record.ply) == ({"FEN": "not a position"}, 1)


def test_the_same_text_means_progress_when_it_is_typed(old):
    position = Game("ugolki,limit=3").position(LAST).play("e4-e3")
    assert position.outcome.winner == pickle.loads(pickle.dumps(position)).outcome.winner == 1


def test_environments_go_on(old):
    action = BY_COUNT.position(LAST).action("e4-e3")
    assert old["self_play"].step([action, action])[1].tolist() == [[1, -1]] * 2
    old["pettingzoo"].step(action)
    assert old["pettingzoo"].rewards == {"player_0": 1, "player_1": -1}

    env, stopped = old["against_easy"], False
    assert [(position.side, position.round) for position in env.positions()] == [(1, 7)] * 3
    for _ in range(4):
        stopped |= env.step([position.legal_actions()[0] for position in env.positions()])[4]["_final_obs"]
    assert stopped.all()


@pytest.mark.skipif(sys.platform != "linux", reason="the unit of memory is Linux's")
def test_unpickled_positions_share_their_rules():
    script = """
import pickle, resource, jumprace
text = pickle.dumps(jumprace.Game("halma").start())
def kilobytes():
    return int(open("/proc/self/statm").read().split()[1]) * resource.getpagesize() // 1024
before = kilobytes()
positions = [pickle.loads(text) for _ in range(1000)]
assert all(position.legal_actions() for position in positions)
print((kilobytes() - before) / len(positions))
"""
    assert float(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout) < 5
