"""Cards, hand ranking, the Hand record, betting rules and pots."""
