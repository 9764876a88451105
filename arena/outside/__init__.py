"""Bots that play from outside this process: a class, a command or a zip."""
