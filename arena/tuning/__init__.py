"""Searching the bot's settings, and the journal that lets a search resume."""
