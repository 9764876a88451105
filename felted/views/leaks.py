"""Where one player's chips went: in full, and in the short form that ends a simulation."""

from collections.abc import Iterator, Mapping

from felted.terminal import percent, printable, results, show, table
from replays.reports.leaks import Flow, Leaks, extremes
from replays.reports.wording import counted, signed, whole

RIVALS_SHOWN = 10


def print_leaks(name: str, leaks: Leaks) -> None:
    chips, big_blinds = leaks.total
    if not chips.hands:
        return
    net = f"{signed(chips.net)} chips and {signed(big_blinds.net)} big blinds"
    results.print(printable(f"{name}: {net} in {counted(chips.hands, 'hand')}"), style="bold")
    unit, other = ("Chips", "Big blinds") if leaks.in_chips else ("Big blinds", "Chips")
    columns = (
        "By",
        "",
        ">Hands",
        f">{unit} won",
        ">Lost",
        ">Net",
        ">95% ±",
        f">Net {other.lower()}",
    )
    show(table(*columns), _rows(leaks))
    if (all_ins := leaks.all_ins).hands:
        net = f"{signed(all_ins.net)} chips ({signed(all_ins.big_blinds)} bb)"
        due = f"{signed(all_ins.expected)} ({signed(all_ins.expected_big_blinds)} bb)"
        hands = counted(all_ins.hands, "hand")
        results.print(
            f"All-in before the river in {hands}: {net}, where the cards were worth {due}."
        )
    losses = (
        (
            *(loss.game, loss.hand, loss.position, loss.hole, loss.board, loss.street),
            *(signed(loss.net), signed(loss.big_blinds), percent(loss.equity)),
        )
        for loss in leaks.costliest
    )
    columns = ("Game", "Hand", "Position", "Cards", "Board", "Last street", ">Chips", ">bb")
    show(table(*columns, ">All-in equity", title="\nCostliest hands"), losses)


def _rows(leaks: Leaks) -> Iterator[tuple[str, ...]]:
    for by, groups in leaks.splits.items():
        for place, (where, flow) in enumerate(extremes(groups, RIVALS_SHOWN).items()):
            sums, other = flow if leaks.in_chips else reversed(flow)
            net = signed(sums.net), whole(sums.margin), signed(other.net)
            yield "" if place else by, where, *map(whole, sums[:3]), *net


def print_short_leaks(name: str, leaks: Leaks, games: int) -> None:
    """A line for each split, in chips a game, with the costliest part first."""

    def line(groups: Mapping[str, Flow]) -> str:
        ordered = dict(sorted(groups.items(), key=lambda pair: pair[1].chips.net))
        shown = extremes(ordered, RIVALS_SHOWN).items()
        parts = [f"{where} {signed(flow.chips.net / games)}" for where, flow in shown]
        if len(parts) < len(groups):
            parts.insert(len(parts) // 2, "…")
        return ", ".join(parts)

    rows = [(by.capitalize(), line(groups)) for by, groups in leaks.splits.items() if groups]
    for loss in leaks.costliest[:1]:
        held = f"{signed(loss.net)} with {loss.hole}"
        rows.append(("Worst hand", f"{held}, in round {loss.hand} of {loss.game}"))
    show(table("By", printable(f"Chips that {name} won and lost, a game")), rows)
