"""Brings a copy of an earlier store up to date. Numbers, and all that is the user's, are kept."""
