"""What several files say together of one tournament. The order in which they came is no matter."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import reduce

from replays.amount import NOTHING, Amount, known_part
from replays.summary import Authority, Finish, Summary, Winnings
from replays.terms import UNTOLD, EntryTerms, Format

_SOURCES = {
    Authority.HEADER: "the hands",
    Authority.HISTORY: "the history",
    Authority.SUMMARY: "the summary",
}


def current(summaries: Collection[Summary]) -> frozenset[Summary]:
    """Without what an earlier release made of a file that has since been read again."""

    def origin(summary: Summary) -> tuple[object, ...]:
        whose = summary.place or (not summary.entry and summary.player)
        return summary.authority, summary.entry, whose

    read_again = {origin(each) for each in summaries if not each.is_former}
    return frozenset(e for e in summaries if not (e.is_former and origin(e) in read_again))


def about_the_tournament(summaries: Iterable[Summary]) -> Summary:
    """The title and the terms, which are the same for every player."""
    ordered = sorted(summaries, key=_weight, reverse=True)
    priced = sorted(ordered, key=lambda each: _trust_in_price(each.terms), reverse=True)
    price = priced[0].terms
    same_price = [each.terms for each in priced if each.terms.buy_in == price.buy_in]
    kinds = {each.terms.kind for each in ordered}
    terms = _first_told([each.terms for each in priced])._replace(
        kind=next(kind for kind in Format if kind in kinds),
        fee=_first_told(same_price).fee,
        bounty=_first_told(same_price).bounty,
        is_price_estimated=price.is_price_estimated,
    )
    title = next((each.title for each in ordered if each.title), "")
    whole = Summary(ordered[0].tournament, ordered[0].authority, title, terms)
    return replace(whole, disagreements=_other_price(priced))


def _trust_in_price(terms: EntryTerms) -> tuple[bool, bool, bool, float, bool]:
    """A room may leave a part of the price out, but it never adds one."""
    is_told, has_parts = not terms.is_price_estimated, terms.fee is not None
    return terms.buy_in is not None, is_told, has_parts, terms.buy_in or 0, bool(terms.bounty)


def _first_told(many: Sequence[EntryTerms]) -> EntryTerms:
    fields = zip(*many, UNTOLD, strict=True)
    return EntryTerms(*(next((v for v in told if v != blank), blank) for *told, blank in fields))


def _other_price(priced: Sequence[Summary]) -> tuple[str, ...]:
    best, *others = priced
    for other in others:
        ours, theirs = best.terms, other.terms
        if theirs.buy_in is None or theirs.is_price_estimated:
            continue
        # A bare total in another currency may be the same price, converted.
        is_comparable = theirs.currency == ours.currency or bool(theirs.fee and ours.fee)
        if is_comparable and (theirs.currency, theirs.buy_in) != (ours.currency, ours.buy_in):
            prices = (f"{each.currency}{each.buy_in:,.2f}" for each in (ours, theirs))
            return (_overruled("the buy-in", best, other, *prices),)
    return ()


def _overruled(what: str, best: Summary, other: Summary, ours: str, theirs: str) -> str:
    believed, doubted = (_SOURCES.get(each.authority, "the store") for each in (best, other))
    return f"{what} counts as {ours}, as in {believed}, not {theirs}, as in {doubted}"


def room_heroes(summaries: Collection[Summary]) -> set[str]:
    """Whose files these are: those who are named, or else the one player who is on every list."""
    if named := {each.player for each in summaries if each.player}:
        return named
    lists = [{finish.player for finish in each.finishes} for each in summaries if each.finishes]
    everywhere = set.intersection(*lists) if lists else set()
    return everywhere if len(everywhere) == 1 else set()


def by_hero(summaries: Collection[Summary], heroes: Collection[str]) -> list[Summary]:
    """How it went for each player whose files these are.

    Where none of them says, a list of everybody's finishes speaks for the room's known `heroes`.
    A file that is about nobody by name goes to the first player.
    """
    ordered = sorted(summaries, key=_weight, reverse=True)
    # Version 1 of the store only guessed at the hero of a tournament without a result.
    sure = [each for each in ordered if each.place or each.authority is not Authority.OLD_STORE]
    listed = (finish.player for each in ordered for finish in each.finishes)
    players = (
        [each.player for each in sure if each.player]
        or [each.player for each in ordered if each.player]
        or [player for player in listed if player in heroes]
        or ["" for each in ordered if each.place]
    )
    found = []
    for player in dict.fromkeys(players):
        names = (player, "") if player == players[0] else (player,)
        own = (_claimed(each, player) for each in ordered)
        found.append(_together([each for each in own if each.player in names], player))
    return found


def own_finish(finishes: Iterable[Finish], player: str) -> Finish | None:
    """All of a player's lines in a list as one, with the best place."""
    own = [each for each in finishes if each.player == player]
    if not own:
        return None
    entries = max(len(own), *(each.entries or 1 for each in own))
    won = [each.winnings for each in own if each.winnings]
    places = [each.place for each in own if each.place]
    return Finish(
        player,
        min(places) if len(places) == len(own) else None,
        entries,
        reduce(Winnings.plus, won) if len(won) == len(own) else None,
    )


def _claimed(summary: Summary, player: str) -> Summary:
    own = own_finish(summary.finishes, player)
    return replace(summary, **own._asdict(), finishes=()) if own else summary


def _together(summaries: Iterable[Summary], player: str) -> Summary:
    ordered = sorted(summaries, key=_weight, reverse=True)
    best, disagreements = ordered[0], list(_other_prize(ordered))
    # Each entry counts once, by its fullest summary.
    entries = {each.entry: each for each in reversed(ordered) if each.entry and each.place}
    if len(entries) > 1:
        unread = Winnings("", Amount.unknown())
        best = replace(
            best,
            place=min(each.place for each in entries.values() if each.place),
            winnings=reduce(Winnings.plus, (e.winnings or unread for e in entries.values())),
            entries=len(entries),
            rebuys=known_part(*(each.rebuys for each in entries.values())),
        )
    is_header = best.authority is Authority.HEADER
    told = None if is_header else best.rebuys.value
    # What an earlier release worked out from the hands does not overrule a file that is read anew.
    is_outdated = told is not None and not best.is_former
    seen = _rebuys_in_hands(each for each in ordered if not (is_outdated and each.is_former))
    if seen > (told or 0):
        if told is not None:
            disagreements.append(
                f"rebuys count as {seen:,.2f}, as in the hands, not {told:,.2f}, as in the summary"
            )
        best = replace(best, rebuys=Amount.estimated(seen))
    elif not best.rebuys.is_known and best.authority is not Authority.SUMMARY:
        best = replace(best, rebuys=NOTHING)
    return replace(best, player=player, finishes=(), disagreements=tuple(disagreements))


def _rebuys_in_hands(summaries: Iterable[Summary]) -> float:
    costs: dict[str, float] = {}
    for each in summaries:
        if each.authority is Authority.HEADER:
            costs[each.entry] = max(costs.get(each.entry, 0), each.rebuys.value or 0)
    return round(sum(costs.values()), 6)


def _other_prize(ordered: Sequence[Summary]) -> tuple[str, ...]:
    best = ordered[0]
    ours = best.winnings and best.winnings.prize.value
    for other in ordered:
        if other.authority is Authority.HISTORY and other.place == best.place and other.winnings:
            theirs = other.winnings.prize.value
            if best.authority is Authority.SUMMARY and theirs and ours not in (None, theirs):
                return (_overruled("the prize", best, other, f"{ours:,.2f}", f"{theirs:,.2f}"),)
    return ()


def _weight(summary: Summary) -> tuple[object, ...]:
    """A summary written after a re-entry or a later day takes in the ones before it."""
    won = summary.winnings
    progress = (summary.entries or 0, won.worth if won else 0, -(summary.place or 0))
    return won is not None, summary.authority, progress, repr(summary)
