"""The coach's pages, each in one piece."""

from collections.abc import Sequence

from jinja2 import PackageLoader

from coach.advice import Reference
from coach.pages.tour import Tour
from coach.review import Review
from replays.game import Skip
from replays.pages.render import environment
from replays.pages.viewer import hand_json


def _render(template: str, **values: object) -> str:
    pages = environment(PackageLoader("coach.pages"), PackageLoader("coach.pages", "assets"))
    references = {reference: reference.description for reference in Reference}
    return pages.get_template(template).render(references=references, **values)


def report_page(review: Review, skipped: Sequence[Skip]) -> str:
    """For a review made with `Detail.RANGE_VIEW`."""
    hands = {id(each.hand): each.hand for each in review.decisions}
    places = {key: place for place, key in enumerate(hands)}
    decisions = [
        each.as_json()
        | {"range": each.range_view, "table": [places[id(each.hand)], each.grade.situation.seat]}
        for each in review.decisions
    ]
    data = {**review.summary(), "decisions": decisions, "hands": [*map(hand_json, hands.values())]}
    return _render("report.html", review=data, skipped=skipped)


def solution_page(tour: Tour) -> str:
    return _render("solution.html", tour=tour._asdict())


def trainer_page() -> str:
    return _render("trainer.html")
