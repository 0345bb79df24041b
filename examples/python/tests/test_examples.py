import re
from pathlib import Path

import numpy as np

import jumprace
import train


def test_the_readmes_code_runs():
    blocks = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[1] / "README.md").read_text(), re.DOTALL)
    assert blocks
    for block in blocks:
        exec(block, {})


def test_a_short_training_clearly_improves():
    game, rng = jumprace.Game(train.RULES), np.random.default_rng(0)
    network = train.Network(game, rng)
    before = train.score(network, game, seed=0)
    train.train(network, game, 150, rng)
    assert train.score(network, game, seed=0).interval[0] > before.interval[1] + 0.05
