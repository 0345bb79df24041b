import re
import subprocess
import sys
from pathlib import Path

import numpy as np

import agent
import jumprace
import train


def test_the_readmes_code_runs():
    blocks = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[1] / "README.md").read_text(), re.DOTALL)
    assert blocks
    for block in blocks:
        exec(block, {})


def test_the_agent_prints_its_winning_chain_hop_by_hop(tmp_path):
    def run(army):
        return subprocess.run([sys.executable, agent.__file__, grid, army], capture_output=True, text=True, check=False)

    # B's last man hops over two of W's into its goal.
    grid = tmp_path / "board.txt"
    grid.write_text(agent.GAME.position("j10/k11,m13 1").grid(".BW", "top-left"))
    assert run("B").stdout == "9,9 11,11\n11,11 13,13\n"
    grid.write_text("BW\n")
    assert (run("W").returncode, "line 1" in run("W").stderr) == (1, True)


def test_a_short_training_clearly_improves():
    game, rng = jumprace.Game(train.RULES), np.random.default_rng(0)
    network = train.Network(game, rng)
    before = train.score(network, game, seed=0)
    train.train(network, game, 150, rng)
    assert train.score(network, game, seed=0).interval[0] > before.interval[1] + 0.05
