"""`felted grade`: a verdict on each of one player's decisions."""

import os
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from felted.outputs import check_output
from felted.prize_options import Bounties, Payouts, prizes_from
from felted.reading import Paths, warn_of_skips, with_progress
from felted.terminal import JsonFlag, messages, print_json, printable, warn
from felted.tutor_options import Endpoint, LanguageModel, tutor_at
from holdem.errors import INTERRUPTED, UsageError
from holdem.hand import Street
from holdem.system.atomic import write_atomically

if TYPE_CHECKING:
    from coach.review import Graded, OwnHand
    from coach.tutor import Exchange, Tutor
    from strategy.icm import Prizes


class StreetName(StrEnum):
    PREFLOP = "preflop"
    FLOP = "flop"
    TURN = "turn"
    RIVER = "river"


def command(
    paths: Paths,
    player: Annotated[str, typer.Option(metavar="NAME", help="Hero, in a GGPoker export.")],
    html: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a page with the hand viewer and the range view."),
    ] = None,
    game: Annotated[
        str | None, typer.Option(metavar="ID", help="Grade only this game or tournament.")
    ] = None,
    hand: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Grade and explain only this round, or a room's hand."),
    ] = None,
    street: Annotated[
        list[StreetName] | None, typer.Option(help="Grade only this street. It may be repeated.")
    ] = None,
    payouts: Payouts = None,
    bounties: Bounties = None,
    chips: Annotated[
        bool, typer.Option("--chips", help="Count chips, whatever the files say of prizes.")
    ] = False,
    exploit: Annotated[
        bool,
        typer.Option("--exploit", help="Grade by the best reply to contest bots, not equilibrium."),
    ] = False,
    why: Annotated[bool, typer.Option("--why", help="Explain the costliest decisions.")] = False,
    ask: Annotated[
        list[str] | None,
        typer.Option(metavar="QUESTION", help="Ask --endpoint about the costliest decision."),
    ] = None,
    endpoint: Endpoint = None,
    llm: LanguageModel = None,
    jobs: Annotated[int, typer.Option(min=1, max=256, help="Threads.")] = min(
        os.cpu_count() or 1, 4
    ),
    as_json: JsonFlag = False,
) -> None:
    """Grade each decision from GREAT to BLUNDER, and find the costly ones and the habits.

    Example: felted grade game.json --player felted --html grades.html
    """
    from coach.grading import best_reply, sound_play
    from coach.pages.render import report_page
    from coach.review import Detail, Review, hands_of
    from felted.views.grades import print_answers, print_decisions, print_not_graded, print_review
    from felted.views.time_left import grading_progress
    from replays.read import read_games

    tutor = tutor_at(endpoint, llm)
    if ask and tutor is None:
        raise UsageError("--ask needs --endpoint; --why explains a decision without one")
    prizes = prizes_from(payouts, bounties)
    if (chips or exploit) and (payouts or bounties):
        raise UsageError("--chips and --exploit count chips, so they take no payouts or bounties")
    streets = [Street[each.name] for each in street or StreetName]
    check_output(html, *paths)
    reading = read_games(paths, cash=True)
    hands = hands_of(player, with_progress(reading))
    if not hands:
        reading.require_readable()
    hands = [_staked(each, None if chips else prizes) for each in _chosen(hands, game, hand)]
    messages.print(
        f"Hands to grade: {len(hands):,}, the largest pots first. "
        "Ctrl-C reports those graded so far."
    )
    explained = why or hand is not None or bool(ask)
    detail = Detail.RANGE_VIEW if html else Detail.WHY if explained else Detail.GRADE
    with grading_progress(hands, streets) as advance:
        review = Review.of(
            player,
            hands,
            detail=detail,
            streets=streets,
            reference=best_reply if exploit else sound_play,
            jobs=jobs,
            on_hand=advance,
        )
    reading.skipped += review.skipped
    warn_of_skips(reading)
    if review.interrupted:
        warn("interrupted: this covers only the largest pots, which were graded first")
    if html:
        write_atomically(html, report_page(review, reading.skipped))
        messages.print(printable(f"Wrote {html}"))

    if not as_json and hand is None:
        print_review(review, explained)
    elif not as_json:
        print_decisions(review.decisions)
        print_not_graded(review.not_graded)
    answers = []
    if tutor and ask and review.decisions:
        subject = (review.costliest or review.decisions[-1:])[0]
        answers = _answers(tutor, subject, ask)
        if not as_json:
            print_answers(subject, answers)
    if as_json:
        asked = {"answers": [each._asdict() for each in answers]} if ask else {}
        print_json({**review.as_json(), **asked, "skipped": [s.as_json() for s in reading.skipped]})
    reading.require_readable()
    if review.interrupted:
        raise typer.Exit(INTERRUPTED)


def _chosen(hands: list["OwnHand"], game: str | None, hand: str | None) -> list["OwnHand"]:
    if game is not None and not (hands := [each for each in hands if each.hand.game == game]):
        raise UsageError(f"the player has no decision in a game named {game}")
    wanted = hand and hand.removeprefix("#")
    if hand is not None and not (hands := [each for each in hands if each.hand.id == wanted]):
        raise UsageError(f"the player has no decision in a hand named {hand}")
    if hand is not None and len(games := sorted({each.hand.game for each in hands})) > 1:
        several = f"{len(games)} games, such as {', '.join(games[:3])}"
        raise UsageError(f"hand {hand} is in {several}; choose one with --game")
    return hands


def _staked(played: "OwnHand", prizes: "Prizes | None") -> "OwnHand":
    """With the user's prizes over the files', or for None with no prizes at all."""
    from coach.money import given
    from strategy.icm import Prizes

    if prizes is None:
        return played._replace(stakes=replace(played.stakes, prizes=Prizes(), purse=None))
    return played._replace(stakes=given(played.stakes, played.hand, prizes))


def _answers(tutor: "Tutor", subject: "Graded", questions: list[str]) -> list["Exchange"]:
    from coach.explanation import briefing
    from coach.tutor import Exchange, TutorError

    facts, answers = briefing(subject.grade, subject.why), list[Exchange]()
    try:
        for question in questions:
            answers.append(Exchange(question, tutor.ask(facts, question, answers)))
    except TutorError as error:
        warn(f"only the offline explanation is given: {error}")
    return answers
