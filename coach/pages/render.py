"""The coach's pages, each in one piece."""

from collections.abc import Sequence

from jinja2 import PackageLoader

from coach.advice import Reference
from coach.pages.stakes import staked_hand_json
from coach.pages.tour import Tour
from coach.review import Review
from coach.situation import Situation
from holdem.hand import Hand
from replays.game import Skip
from replays.pages.render import environment


def _render(template: str, **values: object) -> str:
    pages = environment(PackageLoader("coach.pages"), PackageLoader("coach.pages", "assets"))
    references = {reference: reference.description for reference in Reference}
    return pages.get_template(template).render(references=references, **values)


def report_page(review: Review, skipped: Sequence[Skip]) -> str:
    """For a review made with `Detail.RANGE_VIEW`."""
    places = {id(hand): place for place, hand in enumerate(review.hands)}
    hands: dict[int, dict[str, object]] = {}

    def table(hand: Hand, situation: Situation) -> dict[str, object]:
        place = places[id(hand)]
        if place not in hands:
            hands[place] = staked_hand_json(hand, situation.stakes)
        return {"table": [place, situation.seat]}

    decisions = [
        each.as_json()
        | table(each.hand, each.grade.situation)
        | {"range": each.range_view, "opponents": each.opponents}
        for each in review.decisions
    ]
    not_graded = [
        each.as_json() | table(each.hand, each.ungraded.situation) for each in review.not_graded
    ]
    data = {**review.summary(), "decisions": decisions, "not_graded": not_graded, "hands": hands}
    units = {grade.counted for grade in review.grades}
    return _render(
        "report.html", review=data, skipped=skipped, units=units, interrupted=review.interrupted
    )


def solution_page(tour: Tour) -> str:
    return _render("solution.html", tour=tour._asdict())


def trainer_page() -> str:
    return _render("trainer.html")


def table_page() -> str:
    return _render("table.html")
