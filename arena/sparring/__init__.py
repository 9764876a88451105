"""Opponents to practise against: rule bots and clones, each a decision list that C plays."""
