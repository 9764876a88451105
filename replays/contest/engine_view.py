"""A `Hand` in the words of the contest's engine: the reverse of `holdem.messages`."""

import random
import string
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pypokerengine.engine.card import Card
from pypokerengine.engine.hand_evaluator import HandEvaluator

from holdem.betting import Betting
from holdem.cards import ENGINE_NAMES, Cards
from holdem.hand import Action, Hand, Kind, Street
from holdem.pots import pots
from holdem.reasons import Reasons
from holdem.rules import Move, Offer, Rules

Json = dict[str, Any]

PARTICIPATING, ALL_IN, FOLDED = "participating", "allin", "folded"


def draw_uuids(rng: random.Random, count: int) -> list[str]:
    return ["".join(rng.choices(string.ascii_lowercase, k=22)) for _ in range(count)]


def card_names(cards: Cards) -> list[str]:
    return [ENGINE_NAMES[card] for card in cards]


def describe_rules(rules: Rules) -> Json:
    levels = {start: {"ante": ante, "small_blind": small} for start, small, ante in rules.levels}
    return {
        "initial_stack": rules.stack,
        "max_round": rules.rounds,
        "small_blind_amount": rules.small_blind,
        "ante": rules.ante,
        "blind_structure": levels,
    }


def describe_offer(offer: Offer) -> list[Json]:
    return [
        {"action": "fold", "amount": 0},
        {"action": "call", "amount": offer.call},
        {"action": "raise", "amount": {"min": offer.min_raise, "max": offer.max_raise}},
    ]


class EngineView:
    """The engine's view of one round, from just after its blinds. `add_next` moves it on.

    With `offers`, the round follows the tester's betting rules and each offer is written out.
    """

    def __init__(self, hand: Hand, uuids: Sequence[str], *, offers: bool = True) -> None:
        self.round = int(hand.id)
        self.told = 0
        """How many of the hand's actions have been added."""
        self.street = Street.PREFLOP
        self._hand, self._uuids = hand, uuids
        self._stacks = [seat.stack for seat in hand.seats]
        self._states = [PARTICIPATING if chips else FOLDED for chips in self._stacks]
        self._put_in, self._top = [0] * len(uuids), 0
        self._histories: list[list[Json]] = [[]]
        self._posters: dict[Kind, int] = {}
        for action in hand.actions:
            if action.kind.is_forced:
                self._posters[action.kind] = action.seat
                self._add(action)
        posts = replace(hand, actions=hand.actions[: self.told])
        self._betting = Betting.after(posts) if offers else None

    def add_next(self, hand: Hand, bank: float, reasons: Reasons | None = None) -> None:
        """Add the next decision of `hand`, with no measured time, so that runs repeat exactly."""
        action = hand.actions[self.told]
        failed = hand.seats[action.seat].failed and action.kind is Kind.FOLD
        bot: Json = {"failed": failed, "time_elapsed": 0, "time_bank": bank}
        if self._betting:
            if not failed:
                bot["line"] = f"{action.kind.name.lower()}\t{action.amount}"
                bot["valid_actions"] = describe_offer(self._betting.offer)
            self._betting.play(Move(action.kind, action.amount))
        if reasons:
            bot["reasons"] = reasons
        self._add(action, bot)

    def _add(self, action: Action, bot: Json | None = None) -> None:
        seat, street, kind, amount, paid = action
        if street == len(self._histories):
            self.close_street()
        self.told += 1
        self.street = street
        self._stacks[seat] -= paid
        self._put_in[seat] += paid
        entry: Json = {"action": kind.name.replace("_", "")}
        if kind is Kind.FOLD:
            self._states[seat] = FOLDED
        else:
            entry["amount"] = amount
        if kind in (Kind.CALL, Kind.RAISE):
            entry["paid"] = paid
            if not self._stacks[seat]:
                self._states[seat] = ALL_IN
        if kind in (Kind.RAISE, Kind.SMALL_BLIND, Kind.BIG_BLIND):
            entry["add_amount"], self._top = amount - self._top, amount
        if bot:
            entry["bot"] = bot
        self._histories[-1].append({**entry, "uuid": self._uuids[seat]})

    def close_street(self) -> None:
        """End a street's betting. The engine then lists the next street, even if none follows."""
        if self._histories[-1]:
            self._histories.append([])
            self._top = 0

    @property
    def contested(self) -> bool:
        return self._states.count(FOLDED) < len(self._states) - 1

    def first_to_act(self) -> int | str:
        """On `street`."""
        count = len(self._states)
        start = self._posters[Kind.SMALL_BLIND]
        clockwise = ((start + step) % count for step in range(count))
        waiting = [seat for seat in clockwise if self._states[seat] == PARTICIPATING]
        if not waiting:
            return "not_found"
        return waiting[2 % len(waiting) if self.street is Street.PREFLOP else 0]

    def seats(self) -> list[Json]:
        rows = zip(self._hand.seats, self._uuids, self._stacks, self._states, strict=True)
        return [
            {"name": seat.name, "uuid": uuid, "stack": stack, "state": state}
            for seat, uuid, stack, state in rows
        ]

    def round_state(self, board: Cards, next_player: int | str) -> Json:
        histories = zip(Street, self._histories, strict=False)
        return {
            "street": self.street.name.lower(),
            "pot": self._pot(),
            "community_card": card_names(board[: self.street.board_size]),
            "dealer_btn": self._hand.button,
            "next_player": next_player,
            "small_blind_pos": self._posters[Kind.SMALL_BLIND],
            "big_blind_pos": self._posters[Kind.BIG_BLIND],
            "round_count": self.round,
            "small_blind_amount": self._hand.big_blind // 2,
            "seats": self.seats(),
            "action_histories": {street.name.lower(): list(each) for street, each in histories},
        }

    def result(self, hand: Hand) -> Json:
        """The `round_result`, once every action is added. `hand` must show the showdown's cards."""
        self.close_street()
        self.street, self._stacks = Street.RIVER, hand.final_stacks
        state = {**self.round_state(hand.board, self.first_to_act()), "street": "showdown"}
        live = [seat for seat, each in enumerate(self._states) if each != FOLDED]
        winners, shown = (pots(hand)[0].winners, live) if self.contested else (live, [])
        hand_info = [
            {"uuid": self._uuids[seat], "hand": _describe_cards(hand.seats[seat].hole, hand.board)}
            for seat in shown
        ]
        return {
            "winners": [dict(state["seats"][seat]) for seat in winners],
            "hand_info": hand_info,
            "round_state": state,
        }

    def _pot(self) -> Json:
        """Unlike `holdem.pots`, the engine keeps empty pots, and lists folded players last."""
        players = list(zip(self._uuids, self._put_in, self._states, strict=True))
        side, below = [], 0
        for cap in sorted(chips for _, chips, state in players if state == ALL_IN):
            within = sum(min(chips, cap) for chips in self._put_in)
            eligibles = [uuid for uuid, chips, state in players if chips >= cap and state != FOLDED]
            side.append({"amount": within - below, "eligibles": eligibles})
            below = within
        most = max(self._put_in)
        deepest = [uuid for uuid, chips, _ in players if chips == most]
        side.append({"amount": sum(self._put_in) - below, "eligibles": deepest})
        return {"main": {"amount": side[0]["amount"]}, "side": side[1:]}


def _describe_cards(hole: Cards, board: Cards) -> Any:
    cards = ([Card.from_str(name) for name in card_names(each)] for each in (hole, board))
    return HandEvaluator.gen_hand_rank_info(*cards)
