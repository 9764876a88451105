"""A bot's reasons as JSON, and back."""

import msgspec

from holdem.errors import FeltedError
from holdem.reasons import Reasons


def decode_reasons(value: object, seats: int) -> Reasons:
    """From the JSON of `dataclasses.asdict`, already parsed, for a table of so many seats."""
    try:
        reasons = msgspec.convert(value, Reasons)
    except msgspec.ValidationError as error:
        raise FeltedError(f"the bot's reasons cannot be read: {error}") from error
    if any(each.seat >= seats for each in reasons.ranges):
        raise FeltedError(f"the bot's reasons name a seat beyond the table's {seats}")
    return reasons
