"""`felted knockouts`: who eliminated whom, and by which pot."""

from typing import Annotated

import typer

from felted.reading import (
    BuyIns,
    Kinds,
    OneGame,
    Paths,
    Since,
    Until,
    nothing_selected,
    selection_of,
    unknown_player,
    warn_of_disagreements,
    warn_of_skips,
    warn_of_undated,
    with_progress,
)
from felted.terminal import JsonFlag, print_json, warn
from holdem.errors import UsageError


def command(
    paths: Paths,
    hero: Annotated[
        str | None, typer.Option(metavar="NAME", help="Count only this player's knockouts.")
    ] = None,
    hand: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Show one hand in full: a room's hand id, or a round."),
    ] = None,
    game: OneGame = None,
    since: Since = None,
    until: Until = None,
    buy_in: BuyIns = None,
    kinds: Kinds = None,
    as_json: JsonFlag = False,
) -> None:
    """List every elimination with the pot that decided it, then the totals.

    Example: felted knockouts histories.zip summaries.zip --hero Hero
    """
    from felted.views.hand import print_hand
    from felted.views.knockouts import print_review
    from replays.pages.viewer import hand_json
    from replays.read import Reading
    from replays.reports.knockout_review import KnockoutReview
    from replays.whole_chips import in_whole_chips

    selection = selection_of(game, since, until, buy_in, kinds)
    reading = Reading(paths, ledgers=True, hero=hero)
    review, chosen = KnockoutReview(hero, selection), []
    wanted = hand and hand.removeprefix("#")
    for each in with_progress(reading):
        if review.add(each) and wanted:
            chosen += [
                played._replace(hand=in_whole_chips(played.hand))
                for played in each.played()
                if played.hand.id == wanted
            ]
    warn_of_skips(reading)
    warn_of_undated(selection, review.undated)
    warn_of_disagreements(review.results)
    if hand is not None and len(chosen) != 1:
        reading.require_readable()
        games = ", ".join(played.hand.game for played in chosen[:3])
        several = f"is in {len(chosen)} games, such as {games}; choose one with --game"
        raise UsageError(f"hand {hand} {several if chosen else 'was not found'}")
    if selection and not review.games:
        reading.require_readable()
        raise nothing_selected(selection)
    if hero is not None and review.names and hero not in review.names:
        warn(unknown_player(hero, review.names))

    if as_json:
        shown = {"hand": hand_json(chosen[0].hand)} if chosen else {}
        print_json({**review.as_json(), **shown, "skipped": [s.as_json() for s in reading.skipped]})
    elif chosen:
        print_hand(chosen[0])
    elif reading.recognised:
        print_review(review, len(reading.skipped))
    reading.require_readable()
