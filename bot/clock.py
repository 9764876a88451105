"""How long to think. The tester allows 0.2 s an action, and takes any more from a bank."""

from holdem.messages import Message

USUAL_SECONDS = 0.12
HURRIED_SECONDS = 0.002
LOW_BANK_SECONDS = 2.0
# Unread events and a shared core are charged to the action too, so not all of it goes on thought.
SHARE_OF_LIMIT = 0.6
RESERVE = 0.6
"""The share of the bank that thought never touches."""
SHARE_A_TURN, MOST_SPARE_SECONDS = 0.05, 1.0
"""How much of the rest one decision may take."""


class Budget:
    """The time for each decision of a series. Only the tester sends a `bot_state`.

    >>> Budget().seconds({"time_limit_action": 0.2, "time_limit_bank": 30})
    (0.12, 0.6)
    """

    def __init__(self) -> None:
        self._fullest_bank = 0.0

    def seconds(self, bot_state: Message | None) -> tuple[float, float]:
        """The usual time, and the spare time that a big pot may take from the bank."""
        usual, spare = USUAL_SECONDS, 0.0
        match bot_state:
            case {"time_limit_bank": int(bank) | float(bank)}:
                if not bank >= LOW_BANK_SECONDS:
                    return HURRIED_SECONDS, 0.0
                self._fullest_bank = max(self._fullest_bank, bank)
                spendable = max(0.0, bank - RESERVE * self._fullest_bank)
                spare = round(min(MOST_SPARE_SECONDS, SHARE_A_TURN * spendable), 3)
        match bot_state:
            case {"time_limit_action": int(limit) | float(limit)} if limit < 0.2:
                usual = max(SHARE_OF_LIMIT * limit, HURRIED_SECONDS)
        return usual, spare
