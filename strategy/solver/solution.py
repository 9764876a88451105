"""Solving a spot, and reading the solution at any node."""

import heapq
import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

import numpy as np

from holdem.cards import CARD_NAMES, COMBOS, Card, format_cards
from holdem.errors import UsageError
from holdem.system.arrays import Doubles
from strategy.ranges import COMBO_CARDS, Range
from strategy.solver import memory
from strategy.solver.hands import meeting, unblocked
from strategy.solver.layout import Indices
from strategy.solver.runouts import Runouts
from strategy.solver.spot import Path, Spot, parse_path
from strategy.solver.subgame import PublicState, Subgame, bytes_needed
from strategy.solver.tree import IP, OOP, Action, Extent, Step, plain
from strategy.solver.workspace import Mode

DEFAULT_TARGET = 0.05
DEFAULT_ITERATIONS = 10_000
FIRST_CHECK = 20


class Convergence(NamedTuple):
    iterations: int
    exploitability: float | None
    """The last one measured, in percent of the pot."""


@dataclass(frozen=True, slots=True)
class Decision:
    """One node's strategy. Arrays run over the 1,326 `COMBOS`, and are 0 where the board blocks."""

    player: int
    """0 for OOP, 1 for IP."""
    board: tuple[Card, ...]
    pot: float
    """With this street's bets."""
    to_call: float
    actions: tuple[Action, ...]
    frequencies: Doubles
    """[combo][action]. A hand from outside the range always takes its best action."""
    evs: Doubles
    """[combo][action]: the chips collected less those put in from this node on. A fold is 0."""
    weights: Doubles
    """The chance that the player holds each combo here, given both ranges."""

    @property
    def range_frequencies(self) -> Doubles:
        return self.weights @ self.frequencies

    def average(self, combos: Sequence[int]) -> tuple[float, Doubles, Doubles]:
        """Some combos' share of the range, and their mean frequencies and EVs by action."""
        rows = list(combos)
        share = float(self.weights[rows].sum())
        weights = self.weights[rows] / share if share else np.ones(len(rows)) / max(len(rows), 1)
        return share, weights @ self.frequencies[rows], weights @ self.evs[rows]


Line = tuple[Action | Card, ...]


class Stop(NamedTuple):
    """A decision on a tour of the tree."""

    path: Line
    decision: Decision
    following: list[list[tuple[Card, ...]]]
    """For each action, the cards that lead on to another decision: none, or any one of several."""


class Solution:
    """A spot's strategies, which `refine` brings closer to equilibrium. One thread at a time."""

    def __init__(self, spot: Spot, *, jobs: int = 1, memory_limit: int | None = None) -> None:
        """Lay the spot out, or raise TooLargeError if it needs over `memory_limit` bytes."""
        self.spot = spot
        self._runouts = Runouts(spot.board, spot.dealt_counts(), spot.ranking)
        oop, ip = (player.without(spot.board).weights for player in (spot.oop, spot.ip))
        self._combos = np.flatnonzero(oop), np.flatnonzero(ip)
        for name, combos in zip(("OOP", "IP"), self._combos, strict=True):
            if not len(combos):
                raise UsageError(f"{name}'s range has no hand left on {format_cards(spot.board)}")
        deals = self._runouts.deals
        root = spot.tree(lambda part: self._require_part(part, memory_limit))
        self.bytes = bytes_needed(root, deals, [COMBO_CARDS[own] for own in self._combos], jobs)
        self.bytes += self._runouts.bytes_needed(*map(len, self._combos))
        memory.require(self.bytes, memory_limit)
        try:
            hands = self._runouts.both_hands(*self._combos)
            self._game = Subgame(root, deals, hands, (oop[oop > 0], ip[ip > 0]), jobs)
        except MemoryError:
            raise memory.too_large(self.bytes, "the system would not give that much") from None
        self._measured = Convergence(-1, None)

    @property
    def iterations(self) -> int:
        return self._game.iterations

    @property
    def exploitability(self) -> float:
        """The mean gain of the two players' best responses, in percent of the pot."""
        iterations, percent = self._measured
        if percent is None or iterations != self.iterations:
            percent = 100 * self._game.exploitability() / self.spot.pot
            self._measured = Convergence(self.iterations, percent)
        return percent

    @property
    def ev_oop(self) -> float:
        """OOP's share of the starting pot, less the chips that OOP puts in from here."""
        return self.spot.pot / 2 + self._game.value(OOP)

    @property
    def ev_ip(self) -> float:
        return self.spot.pot / 2 + self._game.value(IP)

    def refine(
        self,
        target: float = DEFAULT_TARGET,
        *,
        max_iterations: int = DEFAULT_ITERATIONS,
        seconds: float = math.inf,
        on_progress: Callable[[Convergence], None] | None = None,
    ) -> None:
        """Iterate until exploitability is `target` percent of the pot, or a limit is met.

        A target of 0 is never measured. After Ctrl-C the solution can still be read.
        """
        if not target >= 0:
            raise UsageError(f"the target is a percentage of the pot, not {target}")
        deadline = time.monotonic() + seconds
        check = max(FIRST_CHECK, self.iterations) if target else math.inf
        while self.iterations < max_iterations:
            self._game.iterate()
            if self.iterations >= check:
                if self.exploitability <= target:
                    return
                check = _next_check(self.iterations, self.exploitability / target)
            if on_progress:
                on_progress(Convergence(self.iterations, self._measured.exploitability))
            if time.monotonic() > deadline:
                return

    def ranges(self, path: Path = ()) -> tuple[Range, Range]:
        """OOP's and IP's weights times their chance of playing to a node, or to a street's end.

        Each is scaled so that its largest weight is 1, unless the board has left it no hand.
        """
        at, _ = self._walk(path)
        oop, ip = (self._by_combo(player, at.reach[player]) for player in (OOP, IP))
        return Range(oop / (oop.max() or 1)), Range(ip / (ip.max() or 1))

    def strategy(self, path: Path = ()) -> tuple[tuple[Action, ...], Doubles]:
        """A node's actions and [combo][action] frequencies, for hands in the range. It is quick."""
        at, _ = self._walk_to_decision(path)
        return at.node.actions, self._by_combo(at.node.step, self._game.strategy(at).T)

    def decision(self, path: Path = (), afterwards: Mode = Mode.FOLLOW) -> Decision:
        """Every hand's frequencies and EVs at a node, in the player's range or not.

        With `Mode.EXPLOIT`, the EVs are those of the best play afterwards, and not of the
        solution's own, which keeps traces of the first iterations' mistakes.
        """
        return self.with_strangers(self.decision_in_range(path, afterwards), path)

    def decision_in_range(self, path: Path, afterwards: Mode) -> Decision:
        """The same, but the rows of the hands outside the player's range mean nothing."""
        return self._decision(*self._walk_to_decision(path), afterwards)

    def with_strangers(self, decision: Decision, path: Path) -> Decision:
        """Adds the best play of the hands outside the range. It only reads, so any thread may."""
        at, board = self._walk_to_decision(path)
        strangers = self._strangers(self._combos[decision.player])
        if not len(strangers):
            return decision
        hands = self._runouts.hands(strangers, self._combos[1 - decision.player])
        gains, frequencies = np.zeros_like(decision.evs), decision.frequencies.copy()
        gains[strangers] = self._game.action_values(at, Mode.EXPLOIT, hands).T
        possible = Range.full().without(board).weights
        frequencies[strangers, gains[strangers].argmax(axis=1)] = possible[strangers]
        evs = decision.evs.copy()
        evs[strangers] = self._evs(at, board, gains)[strangers]
        return replace(decision, frequencies=frequencies, evs=evs)

    def browse(self, first: Path = ()) -> Iterator[Stop]:
        """Every decision, for the hands in the ranges. Those on the way to `first` and after it
        come first; then the earlier streets, and within a street the likelier lines."""
        wanted, ticket = self.canonical(first), count()
        pending = [((False, 0, -1.0), next(ticket), Line(), self._game.root)]
        while pending:
            (*_, chance), _, path, at = heapq.heappop(pending)
            dealt = (step for step in path if not isinstance(step, Action))
            decision = self._decision(at, (*self.spot.board, *dealt), Mode.FOLLOW)
            following = []
            for place, share in enumerate(decision.range_frequencies.tolist()):
                steps = self._next_decisions(self._game.after_action(at, place))
                following.append(list(steps))
                for cards, there in steps.items():
                    longer = (*path, decision.actions[place], *cards)
                    is_aside = longer[: len(wanted)] != wanted[: len(longer)]
                    rank = is_aside, there.node.street, chance * share
                    heapq.heappush(pending, (rank, next(ticket), longer, there))
            yield Stop(path, decision, following)

    def canonical(self, path: Path) -> Line:
        """The path with its wagers as the tree names them."""
        steps = list(parse_path(path))
        for made, step in enumerate(steps):
            if isinstance(step, Action):
                node = self._walk(steps[:made])[0].node
                steps[made] = node.actions[node.find(step)]
        return tuple(steps)

    def _next_decisions(self, at: PublicState) -> dict[tuple[Card, ...], PublicState]:
        """By the card that comes first, if one does."""
        if at.node.actions:
            return {(): at}
        if not (at.node.children and at.node.children[0].actions):
            return {}
        cards = self._game.deals[at.node.street].cards[at.board].tolist()
        return {(card,): self._game.after_deal(at, branch) for branch, card in enumerate(cards)}

    def _require_part(self, part: Extent, limit: int | None) -> None:
        """Refuse a tree that is still growing, if the tables of one part are too large already."""
        needed = 0
        for player, own in enumerate(self._combos):
            for street, live in enumerate(unblocked(COMBO_CARDS[own], self._runouts.deals)):
                needed += 8 * int(live.sum()) * part.table_rows(street, player)
        memory.require(needed, limit, "over")

    def _decision(self, at: PublicState, board: tuple[Card, ...], afterwards: Mode) -> Decision:
        player, paid = int(at.node.step), at.node.paid
        frequencies = self._by_combo(player, self._game.strategy(at).T)
        gains = self._by_combo(player, self._game.action_values(at, afterwards).T)
        weights = self._by_combo(player, at.reach[player]) * self._met(at)
        return Decision(
            player=player,
            board=board,
            pot=plain(self.spot.pot + sum(paid)),
            to_call=plain(paid[1 - player] - paid[player]),
            actions=at.node.actions,
            frequencies=frequencies * Range.full().without(board).weights[:, None],
            evs=self._evs(at, board, gains),
            weights=weights / (weights.sum() or 1),
        )

    def _evs(self, at: PublicState, board: tuple[Card, ...], gains: Doubles) -> Doubles:
        """From each combo's gains since the root to its EVs from this node on."""
        player, paid = int(at.node.step), at.node.paid
        possible = Range.full().without(board).weights * (self._met(at) > 0)
        evs: Doubles = (gains + self.spot.pot / 2 + paid[player]) * possible[:, None]
        if plain(paid[1 - player] - paid[player]):
            evs[:, 0] = 0
        return evs

    def _met(self, at: PublicState) -> Doubles:
        """For each combo, the weight of the opponent's hands that it can meet here."""
        opponent = 1 - int(at.node.step)
        return meeting(COMBO_CARDS, COMBO_CARDS[self._combos[opponent]], at.reach[opponent])

    def _strangers(self, own: Indices) -> Indices:
        outside = Range.full().without(self.spot.board).weights > 0
        outside[own] = False
        return np.flatnonzero(outside)

    def _by_combo(self, player: int, by_hand: Doubles) -> Doubles:
        by_combo = np.zeros((len(COMBOS), *by_hand.shape[1:]))
        by_combo[self._combos[player]] = by_hand
        return by_combo

    def _walk_to_decision(self, path: Path) -> tuple[PublicState, tuple[Card, ...]]:
        at, board = self._walk(path)
        if not at.node.actions:
            raise UsageError(f"nobody acts at the end of the path: {_what_follows(at)}")
        return at, board

    def _walk(self, path: Path) -> tuple[PublicState, tuple[Card, ...]]:
        at, board = self._game.root, tuple(self.spot.board)
        for step in parse_path(path):
            if isinstance(step, Action) and at.node.actions:
                at = self._game.after_action(at, at.node.find(step))
            elif not isinstance(step, Action) and at.node.step is Step.DEAL and at.node.children:
                at, board = self._game.after_deal(at, self._branch(at, step)), (*board, step)
            else:
                name = step if isinstance(step, Action) else _card_name(step)
                raise UsageError(f"the path cannot go on with {name}: {_what_follows(at)}")
        return at, board

    def _branch(self, at: PublicState, card: Card) -> int:
        cards: list[Card] = self._game.deals[at.node.street].cards[at.board].tolist()
        if card not in cards:
            dealt = format_cards(cards, " ")
            raise UsageError(f"{_card_name(card)} is not dealt here; the cards are {dealt}")
        return cards.index(card)


def _card_name(card: Card) -> str:
    return CARD_NAMES[card] if card in range(52) else repr(card)


def _what_follows(at: PublicState) -> str:
    if at.node.actions:
        return f"the actions are {', '.join(map(str, at.node.actions))}"
    if at.node.step is not Step.DEAL:
        return "the hand is over"
    if at.node.children:
        return "a card comes next, so name it, like Ah"
    return "the later streets have no bets, and are valued by equity"


def _next_check(iterations: int, excess: float) -> float:
    """A check costs most of an iteration, so wait until the target could have been met."""
    return max(iterations * min(math.sqrt(excess), 1.5), iterations * 1.03 + 2)


def solve(
    spot: Spot,
    target: float = DEFAULT_TARGET,
    *,
    max_iterations: int = DEFAULT_ITERATIONS,
    seconds: float = math.inf,
    jobs: int = 1,
    memory_limit: int | None = None,
) -> Solution:
    """Solve to an exploitability of `target` percent of the pot. `jobs` changes no result."""
    solution = Solution(spot, jobs=jobs, memory_limit=memory_limit)
    solution.refine(target, max_iterations=max_iterations, seconds=seconds)
    return solution
