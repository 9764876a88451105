"""felted's ledger as games. They have eliminations, and no hands."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from holdem.errors import FeltedError
from knockouts.ledger import read_entry
from knockouts.rule import Elimination
from replays.files.json_values import split_values
from replays.game import CONTEST, Entrant, Game, Skip


def read_ledger_games(source: str, blocks: Iterable[str]) -> Iterator[Game | Skip]:
    games: dict[str, list[Elimination]] = defaultdict(list)
    for line, content, fault in split_values(blocks):
        try:
            if fault:
                raise FeltedError(fault)
            out = read_entry(content, "this entry").elimination
        except (FeltedError, ValueError) as error:
            yield Skip(source, line, str(error))
        else:
            games[out.game].append(out)
    for game, exits in games.items():
        names = dict.fromkeys(name for out in exits for name in (out.victim, *out.by))
        entrants, key = tuple(map(Entrant, names)), f"ledger/{exits}"
        yield Game(game, game, CONTEST, source, entrants, (), (), tuple(exits), key)
