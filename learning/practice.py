"""Training the bot's instinct, by practice against the action model's types.

At each of the hero's decisions the choices are played out on the same cards. The network then
climbs  Σ odds × value / pot + temperature × entropy,  whose peak has odds ∝ exp(value / (pot ×
temperature)): so its logits estimate the values, most closely for the choices that matter.
"""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem.betting import MAX_SEATS, Betting
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.system.native import FLOAT, INT, POINTER, UINT64, Kernel
from learning.descent import Descent, learning_rate
from strategy.config import Config
from strategy.opponents.model import Model
from strategy.opponents.network import CHOICES, CONTEXTS, LANES, Floats, Network, softmax
from strategy.opponents.traits import Trait, corrected
from strategy.search.stakes import stakes_in
from strategy.search.tree import INSTINCT_INPUTS, INSTINCT_TEMPERATURE, VILLAIN, Tree, Villains

TABLES_A_ROUND, LESSONS_A_TABLE = 256, 64
BATCH = 2048
STRAY = 0.2
# Real opponents are never quite their type, nor read exactly. Both are spreads of logits.
HIDDEN_QUIRKS, MISREADING = 0.6, 0.4
PEAK_RATE, FIRST_HEAT = 0.003, 10
LEAST_LOG_ODDS, BUOYANCY = -14, 0.0005
# Small pots are many and big ones few, so neither weighs by its full size.
TYPICAL_POT, POT_POWER = 150, 0.7

LESSON = np.dtype(
    [
        ("inputs", np.float32, INSTINCT_INPUTS),
        *(("values", np.float32, CHOICES), ("open", np.float32, CHOICES)),
        *(("pot", np.float32), ("loss_aversion", np.float32), ("bucket", np.int32)),
    ]
)
Lessons = NDArray[Any]

_practise = Kernel("practise", INT, POINTER, POINTER, FLOAT, UINT64, POINTER, INT)
_practice_gain = Kernel("practice_gain", FLOAT, POINTER, POINTER, UINT64, INT)


def train_instinct(
    model: Model,
    rounds: int,
    seed: int = 0,
    advance: Callable[[int], None] = lambda rounds: None,
    start: Network | None = None,
) -> Network:
    """A new instinct starts hot, so that it tries everything. One to `start` from is only honed."""
    rng, alone = np.random.default_rng(seed), np.ones((1, 1), np.float32)
    first = start or Descent(rng.random((99, INSTINCT_INPUTS), np.float32), alone, rng).network
    descent = Descent(_take_lessons(model, first, rng)["inputs"], alone, rng)
    if start:
        descent.resume_from(start)
    heat, peak = (1, PEAK_RATE / 2) if start else (FIRST_HEAT, PEAK_RATE)
    for done in (np.arange(rounds) / rounds).tolist():
        temperature = INSTINCT_TEMPERATURE * heat ** max(1 - done / 0.7, 0)
        lessons = _take_lessons(model, descent.network, rng)
        for rows in np.array_split(rng.permutation(len(lessons)), max(len(lessons) // BATCH, 1)):
            batch, types = lessons[rows], np.zeros(len(rows), np.int32)
            slope = _regret_slope(batch, temperature)
            descent.step(batch["inputs"], types, batch["bucket"], slope, learning_rate(peak, done))
        advance(1)
    return descent.network


def _regret_slope(batch: Lessons, temperature: float) -> Callable[[Floats], Floats]:
    def slope(logits: Floats) -> Floats:
        odds = softmax(np.where(batch["open"] > 0, logits, -1e4))
        pot, log_odds = batch["pot"][:, None], np.log(odds + 1e-12)
        worth = batch["values"] / pot - temperature * log_odds
        advantage = worth - (odds * worth).sum(axis=1, keepdims=True)
        pull = odds * advantage * (pot / TYPICAL_POT) ** POT_POWER / batch["loss_aversion"][:, None]
        # The gradient forgets a choice whose odds are tiny, so none may sink out of its reach.
        pull += BUOYANCY * batch["open"] * (log_odds < LEAST_LOG_ODDS)
        downhill: Floats = odds * pull.sum(axis=1, keepdims=True) - pull
        return downhill

    return slope


def practice_gains(model: Model, instinct: Network, rounds: int = 8, seed: int = 0) -> Floats:
    """The instinct's mean gain a hand, in chips, at each of some imagined tables."""
    tree, rng = Tree(model, instinct), np.random.default_rng(seed)
    gains = [
        _practice_gain(tree.address, ctypes.byref(start), int(rng.integers(2**63)), 256)
        / tree.loss_aversion
        for _ in range(rounds)
        for start in _sit_down(tree, rng)
    ]
    return np.array(gains, np.float32)


def _take_lessons(model: Model, instinct: Network, rng: np.random.Generator) -> Lessons:
    tree = Tree(model, instinct, sharpness=1)
    lessons, taken = np.empty(TABLES_A_ROUND * LESSONS_A_TABLE, LESSON), 0
    for start in _sit_down(tree, rng):
        seed, out = int(rng.integers(2**63)), lessons[taken:].ctypes.data
        taken += _practise(tree.address, ctypes.byref(start), STRAY, seed, out, LESSONS_A_TABLE)
    return lessons[:taken]


def _sit_down(tree: Tree, rng: np.random.Generator) -> Iterator[Betting]:
    """Seat the hero at each of a round's tables in turn, and yield the betting after the blinds."""
    config = Config()
    for villains in _imagine_tables(tree.model, config, rng):
        hand = _imagine_hand(rng)
        hero, betting = int(rng.integers(len(hand.seats))), Betting.after(hand)
        betting.image = tuple(rng.beta(3, 6, MAX_SEATS))
        betting.image[hero] = rng.beta(3, 3)
        traits = villains["traits"][: len(hand.seats)]
        tree.seat(hero, villains, stakes_in(hand, hero, traits, int(rng.integers(55)), config))
        yield betting


def _imagine_hand(rng: np.random.Generator) -> Hand:
    """The blinds of a contest hand, anywhere from the first round to the last few players."""
    seats = 9 if rng.random() < 0.35 else int(rng.choice(8, p=np.arange(2, 10) / 44)) + 2
    shares = rng.dirichlet(np.full(seats, rng.choice([1.2, 2.5, 8, 100])))
    players = tuple(Seat("", 40 + int(13_000 * share)) for share in shares)
    blinds = (
        Action(1, Street.PREFLOP, Kind.SMALL_BLIND, 15, 15),
        Action(2 % seats, Street.PREFLOP, Kind.BIG_BLIND, 30, 30),
    )
    return Hand("", "1", players, 0, 30, blinds)


def _imagine_tables(model: Model, config: Config, rng: np.random.Generator) -> Villains:
    """Beliefs of every sharpness, about mixed tables, tables of one type and tables of profiles."""
    shape, prior = (TABLES_A_ROUND, MAX_SEATS), model.prior / model.prior.sum(dtype=float)
    centres = rng.choice(len(prior), shape, p=prior / prior.sum())
    kind = rng.random(TABLES_A_ROUND)
    # A table of the softest players is rare, but calls for a game of its own.
    softness = (1 - model.traits[:, Trait.FOLDS_TO_FLOP_SHOVE]) ** 4 + model.traits[
        :, Trait.OPENS
    ] ** 4
    centres[kind < 0.08, 0] = rng.choice(len(prior), shape[0], p=softness / softness.sum())[
        kind < 0.08
    ]
    centres[kind < 0.22] = centres[kind < 0.22, :1]
    if len(profiles := np.flatnonzero(np.array(model.names) != "")):
        centres[kind > 0.8] = rng.choice(profiles, shape)[kind > 0.8]

    distances = np.square(model.traits[:, None] - model.traits).sum(axis=2)
    certainty = np.exp(rng.uniform(-1, 7, (TABLES_A_ROUND, 1, 1)))
    odds = (prior + 1e-9) * np.exp(-certainty * distances[centres])
    cumulative = np.cumsum(odds / odds.sum(axis=2, keepdims=True), axis=2)
    marks = (np.arange(LANES) + rng.random((*shape, 1))) / LANES
    types = (cumulative[:, :, None, :-1] < marks[..., None]).sum(axis=3)

    villains = np.zeros(shape, VILLAIN)
    villains["guesses"]["type"] = types
    villains["guesses"]["offsets"] = rng.normal(0, HIDDEN_QUIRKS, (*shape, 1, CONTEXTS, CHOICES))
    villains["doubt"] = config.doubt / (1.5 + certainty / 30)
    misread = rng.normal(0, MISREADING, (*shape, 1, CONTEXTS, CHOICES)).astype(np.float32)
    offsets = np.broadcast_to(misread, (*types.shape, CONTEXTS, CHOICES))
    villains["traits"] = corrected(model.traits[types], offsets).mean(axis=2)
    return villains
