"""The solver's mathematics, written plainly: recursion over matrices of hand against hand."""

import numpy as np

from holdem.cards import COMBOS
from holdem.ranking import rank
from strategy.solver.subgame import ALPHA, GAMMA, KEEP_LOSS
from strategy.solver.tree import Step

STRAY = 1e-4


def normalised(shares):
    shares = np.maximum(shares, 0) + 1e-18
    return shares / shares.sum(axis=0)


class PlainGame:
    """A spot with every run-out dealt. A strategy gives [action][hand] for a path."""

    def __init__(self, spot):
        self.spot, self.root = spot, spot.tree()
        weights = [own.without(spot.board).weights for own in (spot.oop, spot.ip)]
        self.combos = [np.flatnonzero(own) for own in weights]
        self.weights = [own[own > 0] / own.max() for own in weights]
        self.holes = [[COMBOS[combo] for combo in own] for own in self.combos]
        self.regrets, self.sums, self.margins = {}, {}, {}

    def meets(self, player, board):
        ours, theirs = self.holes[player], self.holes[1 - player]
        return np.array([[len({*a, *b, *board}) == 4 + len(board) for b in theirs] for a in ours])

    def margin(self, player, board):
        if (player, board) not in self.margins:
            ours, theirs = (
                np.array([rank(tuple({*hole, *board})) for hole in self.holes[seat]])
                for seat in (player, 1 - player)
            )
            wins = np.sign(ours[:, None] - theirs)
            self.margins[player, board] = wins * self.meets(player, board)
        return self.margins[player, board]

    def values(self, player, strategy, combine, node, board, reach, path=()):
        """Counterfactual values. `combine(path, [action][hand])` decides the player's nodes."""

        def below(child, step, reach=reach, board=board):
            return self.values(player, strategy, combine, child, board, reach, (*path, step))

        if node.step is Step.FOLD:
            return (-node.stake if player else node.stake) * (self.meets(player, board) @ reach)
        if node.step is Step.SHOWDOWN:
            return node.stake * (self.margin(player, board) @ reach)
        if node.step is Step.DEAL:
            cards = [card for card in range(52) if card not in board]
            total = sum(below(node.children[0], card, board=(*board, card)) for card in cards)
            return total / (len(cards) - 4)
        branches = list(zip(node.children, node.actions, strict=True))
        if node.step == player:
            return combine(path, np.array([below(*branch) for branch in branches]))
        shares = strategy(1 - player, path, reach, len(branches))
        return sum(
            below(*pair, reach * share) for pair, share in zip(branches, shares, strict=True)
        )

    def value(self, player, strategy, combine):
        ours, theirs = self.weights[player], self.weights[1 - player]
        values = self.values(player, strategy, combine, self.root, self.spot.board, theirs)
        return ours @ values / (ours @ self.meets(player, self.spot.board) @ theirs)

    def iterate(self, done):
        def current(player, path, reach, actions):
            shares = normalised(self.regrets.get(path, np.zeros((actions, len(reach)))))
            self.sums[path] = (
                self.sums.get(path, 0) + (done + 1) ** GAMMA * (reach + STRAY) * shares
            )
            return shares

        def learn(path, values):
            before = self.regrets.get(path, np.zeros_like(values))
            value = (normalised(before) * values).sum(axis=0)
            keep = np.where(before > 0, done**ALPHA / (done**ALPHA + 1), KEEP_LOSS)
            self.regrets[path] = before * keep + values - value
            return value

        for player in (0, 1):
            self.value(player, current, learn)
