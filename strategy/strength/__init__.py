"""How strong a hand is, looked up in the shipped tables."""
