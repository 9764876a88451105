"""The solver for one round of betting, on any street and for any number of players.

Start at `tree.py`. `strategy.preflop` and `strategy.push_fold` solve whole games with it, and the
coach solves single decisions with `lines.py`.
"""
