"""How long to think. The tester allows 0.2 s an action, and takes any more from a bank."""

from holdem.messages import Message

USUAL_SECONDS = 0.09
HURRIED_SECONDS = 0.002
LOW_BANK_SECONDS = 2.0
# Unread events and a shared core are charged to the action too, so under half goes on thought.
SHARE_OF_LIMIT = 0.45


def thinking_time(bot_state: Message | None) -> float:
    """Seconds for one decision. Only the tester sends a `bot_state`.

    >>> thinking_time({"time_limit_action": 0.2, "time_limit_bank": 0.4})
    0.002
    """
    match bot_state:
        case {"time_limit_bank": int(bank) | float(bank)} if bank < LOW_BANK_SECONDS:
            return HURRIED_SECONDS
        case {"time_limit_action": int(limit) | float(limit)} if limit < 0.2:
            return max(SHARE_OF_LIMIT * max(limit, 0), HURRIED_SECONDS)
    return USUAL_SECONDS
