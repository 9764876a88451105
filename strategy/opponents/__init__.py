"""How opponents play: the action model, player types, beliefs and ranges."""
