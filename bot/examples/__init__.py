"""Bots built on felted, to copy and change."""
