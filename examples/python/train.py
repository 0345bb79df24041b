"""Trains a small network against the computer's level `easy`, with NumPy alone, in about a minute.

The method is advantage actor-critic. A random player never finishes, so the rewards are shaped by distance.
"""

import argparse
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

import jumprace

Array = NDArray[Any]

RULES = "ugolki,size=6,men=3,limit=30"
GAMES = 128  # played at once
STEPS = 4  # between two updates
HIDDEN = 128
DISCOUNT = 0.95
SHAPING = 0.1  # the reward for gaining one step on the opponent
ENTROPY = 0.01
LEARNING_RATE = 0.003
MATCH_GAMES = 400


class Network:
    """One hidden layer. The outputs are a logit for each action, and then the position's value."""

    def __init__(self, game: jumprace.Game, rng: np.random.Generator) -> None:
        inputs = features(game.start().observation()[None]).size
        self.weights: list[Array] = [
            rng.normal(0, 0.2, (inputs, HIDDEN)).astype(np.float32),
            np.zeros((HIDDEN, game.action_count + 1), np.float32),
        ]
        self.means = [np.zeros_like(layer) for layer in self.weights]
        self.squares = [np.zeros_like(layer) for layer in self.weights]
        self.updates = 0

    def think(self, inputs: Array, masks: Array) -> tuple[Array, Array, Array]:
        """For each row of inputs: the hidden layer, the probability of each action, and the value."""
        hidden = np.maximum(inputs @ self.weights[0], 0)
        outputs = hidden @ self.weights[1]
        logits = np.where(masks, outputs[:, :-1], -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, -1]

    def learn(self, inputs: Array, hidden: Array, policy: Array, actions: Array, advantages: Array) -> None:
        """One step of Adam, towards the actions and the values that the advantages favour."""
        surprise = -np.log(policy + 1e-9)
        entropy = (policy * surprise).sum(axis=1, keepdims=True)
        by_logit = policy * (ENTROPY * (surprise - entropy) - advantages[:, None])
        by_logit[np.arange(len(actions)), actions] += advantages
        by_output = np.column_stack([by_logit, advantages])
        by_hidden = (by_output @ self.weights[1].T) * (hidden > 0)
        self.updates += 1
        rate = LEARNING_RATE * (1 - 0.999**self.updates) ** 0.5 / (1 - 0.9**self.updates)
        slopes = [inputs.T @ by_hidden, hidden.T @ by_output]
        for layer, mean, square, slope in zip(self.weights, self.means, self.squares, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            layer += rate * mean / (np.sqrt(square) + 1e-6)


def features(planes: Array) -> Array:
    """The planes of the men, which are all that changes, and a constant 1."""
    men = planes[:, :2].reshape(len(planes), -1)
    return np.column_stack([men, np.ones(len(men))]).astype(np.float32)


def sample(policy: Array, rng: np.random.Generator) -> Array:
    """An action for each row, drawn with its probability."""
    totals = policy.cumsum(axis=1)
    actions: Array = (totals > rng.random((len(policy), 1)) * totals[:, -1:]).argmax(axis=1)
    return actions


def lead(distances: Array, sides: Array) -> Array:
    """By how many steps each game's side is ahead."""
    games = np.arange(len(sides))
    steps: Array = distances[games, 1 - sides] - distances[games, sides]
    return steps


def train(network: Network, game: jumprace.Game, updates: int, rng: np.random.Generator) -> None:
    env = jumprace.VectorEnv(game, GAMES, opponent="easy", random_opening=(2, 5))
    planes, info = env.reset(seed=int(rng.integers(2**63)))
    for update in range(updates):
        seen, results = [], []
        for _ in range(STEPS):
            inputs, sides = features(planes), info["side"]
            hidden, policy, values = network.think(inputs, info["action_mask"])
            actions, before = sample(policy, rng), lead(info["distances"], sides)
            planes, rewards, ended, _, info = env.step(actions)
            after = lead(np.where(ended[:, None], info["final_distances"], info["distances"]), sides)
            seen.append((inputs, hidden, policy, actions))
            results.append((rewards + SHAPING * (after - before), ~ended, values))

        target, advantages = network.think(features(planes), info["action_mask"])[2], []
        for rewards, goes_on, values in reversed(results):
            target = rewards + DISCOUNT * goes_on * target
            advantages.append(target - values)
        inputs, hidden, policy, actions = map(np.concatenate, zip(*seen, strict=True))
        network.learn(inputs, hidden, policy, actions, np.concatenate(advantages[::-1], dtype=np.float32))
        show_progress(update + 1, updates)


def show_progress(done: int, total: int) -> None:
    percent = 100 * done // total
    if percent > 100 * (done - 1) // total:
        print(f"\r[{'#' * (percent // 2):50}] {percent}%", end="\n" if done == total else "", file=sys.stderr)


def score(network: Network, game: jumprace.Game, seed: int) -> jumprace.Score:
    """A match against `easy`, in which the network plays the move that it likes best."""

    def choose(position: jumprace.Position) -> int:
        return int(network.think(features(position.observation()[None]), position.action_mask()[None])[1].argmax())

    return jumprace.play_match(game, choose, jumprace.Bot(game, "easy", seed=seed), games=MATCH_GAMES, seed=seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--updates", type=int, default=1200, help="how long to train (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.updates < 1 or not 0 <= options.seed < 2**64:
        parser.error("--updates must be at least 1, and --seed from 0 to 2**64 - 1")

    game, rng = jumprace.Game(RULES), np.random.default_rng(options.seed)
    network = Network(game, rng)
    print(f"{game}, against easy, with 95% intervals")
    print(f"before: {score(network, game, options.seed)}", flush=True)
    train(network, game, options.updates, rng)
    print(f"after:  {score(network, game, options.seed)}")


if __name__ == "__main__":
    main()
