"""The contest's JSON replays as games."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain, compress, count, islice
from operator import add, attrgetter, gt, sub
from typing import Any, TypedDict

from holdem.errors import FeltedError, unknown_version
from holdem.hand import FINE, Hand
from holdem.messages import STREETS, Message, chip_for_rule, read_rules, replayed_hand
from holdem.pots import pots
from holdem.reasons import Reasons
from holdem.rules import Rules
from knockouts.rule import Elimination, confiscations, eliminations
from replays.contest.reasons import decode_reasons
from replays.files.json_values import split_values
from replays.files.walk import stem
from replays.game import CONTEST, Entrant, Game, Setting, Skip
from replays.whole_chips import in_whole_chips

FORMAT = "felted-replay"
VERSION = 1
"""Of the replays that felted writes. The contest's own have neither."""
MAX_SEATS = 23
"""As many as one deck can deal to."""
MAX_CHIPS = 10**15
MAX_FAULTS = 1000
"""So many values in a row that are no games mean that the file is something else."""
STAGE_ROUNDS = 10
_NUMBERS = (float, int)
FAILED_EARLIER = "failed in an earlier game of the series"


# The fields that are read. Leaving the others undecoded, above all the offers, saves much time.
class _Bot(TypedDict, total=False):
    failed: Any
    time_elapsed: Any
    reasons: Any


class _Entry(TypedDict, total=False):
    uuid: Any
    action: Any
    amount: Any
    paid: Any
    bot: _Bot


class _RoundState(TypedDict, total=False):
    seats: Any
    dealer_btn: Any
    community_card: Any
    small_blind_amount: Any
    round_count: Any
    action_histories: dict[str, list[_Entry]]


class _Round(TypedDict, total=False):
    round_count: Any
    hand_info: Any
    round_state: _RoundState


class _Replay(TypedDict, total=False):
    _id: Any
    format: Any
    version: Any
    label: Any
    timestamp: Any
    series: Any
    rule: Any
    seats: Any
    rounds: list[_Round]


def read_replays(source: str, blocks: Iterable[str]) -> Iterator[Game | Skip | str]:
    """The games of a JSON file, with skips and notices: one, an array, or one after another."""
    values = split_values(blocks, _Replay)
    first = list(islice(values, 2))
    several, faults = len(first) > 1, 0
    for number, (line, content, fault) in enumerate(chain(first, values), 1):
        skipped: list[str] = []
        notices: list[str] = []
        game = None
        try:
            if fault:
                raise FeltedError(fault)
            name = f"{stem(source)}#{number}" if several else stem(source)
            game, faults = _game(content, name, source, skipped.append, notices.append), 0
        except FeltedError as error:
            skipped, faults = [str(error)], faults + 1
        yield from (Skip(source, line, reason) for reason in skipped)
        if game:
            yield from notices
            yield game
        if faults == MAX_FAULTS:
            yield Skip(source, line, f"given up after {MAX_FAULTS} values that are no games")
            return


def _game(
    replay: object,
    name: str,
    source: str,
    skip: Callable[[str], None],
    notice: Callable[[str], None],
) -> Game:
    if not isinstance(replay, dict) or not {"rule", "seats"} & replay.keys():
        raise FeltedError("this JSON is not a replay, which has rule, seats and rounds")
    game = _identifier(replay.get("_id")) or name
    if replay.get("format") == FORMAT and replay.get("version", VERSION) != VERSION:
        raise unknown_version(f"game {game}", replay["version"])
    for key, kind in (("rule", dict), ("seats", list), ("rounds", list)):
        if not (isinstance(replay.get(key), kind) and replay[key]):
            raise FeltedError(f"game {game} has no {key}")
    # A recording of PyPI's engine may hold fractions of a chip. The contest's replays never do.
    is_ours = replay.get("format") == FORMAT
    try:
        least_chip = chip_for_rule(replay["rule"]) if is_ours else None
        rules = {chip: read_rules(replay["rule"], chip) for chip in (least_chip or 1, FINE)}
        listed = tuple(_entrant(seat, fractions=is_ours) for seat in replay["seats"])
    except FeltedError as error:
        raise FeltedError(f"game {game}: {error}") from error

    entrants = told_apart(listed)
    for seat, entrant in zip(replay["seats"], entrants, strict=True):
        seat["name"] = entrant.name
    if shared := [old.name for old, new in zip(listed, entrants, strict=True) if old != new]:
        notice(f"seats share the name {shared[0]!r}, and are numbered in seat order")

    rounds: dict[int, tuple[Hand, Setting, list[Elimination]]] = {}
    names, faults = sorted(each.name for each in entrants), []
    unreadable: list[str] = []
    for place, played in enumerate(replay["rounds"], 1):
        try:
            _name_seats(played, replay["seats"])
            exact = replayed_hand(played, game, least_chip)
            stacks_left, hand = _check(exact, names), in_whole_chips(exact)
            if int(hand.id) in rounds and rounds[int(hand.id)][0] != hand:
                raise FeltedError(f"another round is numbered {hand.id} too")
            out = _exits(exact, stacks_left, rules[int(exact.chip)])
            bots = _bots(played)
            reasons = _reasons(bots, hand, unreadable.append) if is_ours else ()
            setting = Setting(stage_of(hand), think=_think(bots), reasons=reasons)
            rounds[int(hand.id)] = hand, setting, out
        except FeltedError as error:
            faults.append(f"game {game}, round {place}: {error}")
    if not rounds:
        raise FeltedError(f"no round can be read; {faults[0]}")
    for fault in faults:
        skip(fault)
    if unreadable:
        notice(f"game {game}, {unreadable[0]}")

    hands, settings, exits = zip(*(rounds[number] for number in sorted(rounds)), strict=True)
    series = _fields(replay.get("series"))
    place = series.get("game", 0)
    return Game(
        id=game,
        series=_identifier(series.get("id")) or game,
        room=CONTEST,
        source=source,
        entrants=entrants,
        hands=hands,
        settings=settings,
        eliminations=tuple(chain.from_iterable(exits)),
        key=_fingerprint(listed, hands),
        title=_identifier(replay.get("label")),
        started=_time(replay.get("timestamp")),
        series_place=place if type(place) is int and 0 <= place < 1 << 31 else 0,
    )


def told_apart(entrants: Sequence[Entrant]) -> tuple[Entrant, ...]:
    """The second seat called `bot` becomes `bot (2)`."""
    taken, renamed = {each.name for each in entrants}, dict[str, Entrant]()
    for each in entrants:
        name = each.name
        if name in renamed:
            name = next(new for n in count(2) if (new := f"{name} ({n})") not in taken)
            taken.add(name)
        renamed[name] = each._replace(name=name)
    return tuple(renamed.values())


def _fingerprint(entrants: Iterable[Entrant], hands: Iterable[Hand]) -> str:
    """Stores keep this, so it must not change."""
    seats = [(name, chips) for name, chips, _ in entrants]
    play = [(hand.board, hand.payouts) for hand in hands]
    return hashlib.blake2b(repr((seats, play)).encode(), digest_size=6).hexdigest()


def _name_seats(played: Any, seats: Any) -> None:
    """A seat is its uuid, and has the name that the game gives it, should a round differ."""
    with suppress(TypeError, KeyError):
        for seat, named in zip(played["round_state"]["seats"], seats, strict=False):
            if seat["uuid"] == named["uuid"]:
                seat["name"] = named["name"]


def _check(hand: Hand, names: list[str]) -> list[int]:
    """Chips in equal chips out, but for the odd chips that the engine drops from a split pot.

    Returns the chips that those who played are left with.
    """
    seated, stacks, *_ = zip(*hand.seats, strict=True)
    if sorted(seated) != names:
        raise FeltedError("its players are not those of the game")
    put_in, amounts = hand.contributions, map(attrgetter("amount"), hand.actions)
    if len(stacks) > MAX_SEATS or max(*stacks, *amounts, hand.big_blind, int(hand.id)) > MAX_CHIPS:
        raise FeltedError("it has more seats or chips than any real game")
    if not hand.big_blind or not any(put_in):
        raise FeltedError("it has no blinds")
    if any(map(gt, put_in, stacks)):
        raise FeltedError("a seat bet more chips than it had")
    pot, paid = sum(put_in), sum(hand.payouts)
    rounding = hand.chip - 1
    if not -rounding <= pot - paid < len(stacks) ** 2 * hand.chip:
        raise FeltedError(f"it does not balance: {pot} chips went in and {paid} came out")
    if pot not in hand.payouts or hand.payouts.index(pot) in hand.folded:
        pots(hand)
    return list(compress(map(add, map(sub, stacks, put_in), hand.payouts), stacks))


def _exits(hand: Hand, stacks_left: list[int], rules: Rules) -> list[Elimination]:
    level = rules.level(int(hand.id) + 1)
    if min(stacks_left) >= max(level.ante + 2 * level.small_blind, 1):
        return []
    return eliminations(hand) + confiscations(hand, rules)


def stage_of(hand: Hand) -> str:
    first = (max(int(hand.id), 1) - 1) // STAGE_ROUNDS * STAGE_ROUNDS + 1
    return f"rounds {first}–{first + STAGE_ROUNDS - 1}"


def _bots(played: Message) -> list[Message]:
    """What the tester noted of each action."""
    histories = played["round_state"]["action_histories"]
    entries = chain.from_iterable(histories.get(street, ()) for street in STREETS)
    return [entry.get("bot") or {} for entry in entries]


def _reasons(
    bots: Sequence[Message], hand: Hand, notice: Callable[[str], None]
) -> tuple[tuple[int, Reasons], ...]:
    """Reasons that cannot be read are left out, and their hand is kept."""
    found = []
    for step, (bot, action) in enumerate(zip(bots, hand.actions, strict=False)):
        if "reasons" in bot and not action.kind.is_forced:
            try:
                found.append((step, decode_reasons(bot["reasons"], len(hand.seats))))
            except FeltedError as error:
                notice(f"round {hand.id}: {error}")
    return tuple(found)


def _think(bots: Sequence[Message]) -> tuple[float | None, ...]:
    seconds: list[Any] = [bot.get("time_elapsed") for bot in bots]
    # A bot that has already failed is not asked, and its time is written as 0.
    return tuple([each if type(each) in _NUMBERS and 0 < each < 1e9 else None for each in seconds])


def _entrant(seat: object, *, fractions: bool) -> Entrant:
    fields = _fields(seat)
    chips, bot = fields.get("stack"), _fields(fields.get("bot"))
    if "name" not in fields or not isinstance(chips, int | float):
        raise FeltedError("a seat has no name or no stack")
    if not 0 <= chips <= MAX_CHIPS or (chips % 1 and not fractions):
        raise FeltedError(f"a seat's stack is {chips!r:.30}")
    name = str(fields["name"])
    if name != _encodable(name):
        raise FeltedError(f"the name {name!a:.60} is not valid Unicode")
    unexplained = FAILED_EARLIER if bot.get("failed_at_start") else "no reason is recorded"
    failure = (_identifier(bot.get("fail_reason")) or unexplained) if bot.get("failed") else None
    # Part of a chip is not a bust, unless it is only what float arithmetic left.
    whole = max(round(chips), 1) if chips * FINE >= 1 else 0
    return Entrant(name, whole, failure and failure.removesuffix(" (None)"))


def _fields(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _identifier(value: object) -> str:
    """A string or a number as text. MongoDB may wrap it, as in `{"$oid": ...}`."""
    if isinstance(value, dict) and len(value) == 1:
        (value,) = value.values()
    return _encodable(str(value)) if isinstance(value, str | int) else ""


def _time(seconds: object) -> datetime | None:
    if isinstance(seconds, int | float):
        with suppress(ValueError, OverflowError, OSError):
            return datetime.fromtimestamp(seconds, UTC).replace(tzinfo=None)
    return None
