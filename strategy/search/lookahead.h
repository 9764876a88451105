/* Searching the hero's later decisions. After the flop, the betting is walked to the end of the hand
 * over whole ranges in outline, and the hero's best choice is found for every tier at once. */
#pragma once
#include "strategy/search/tree.h"

/* Fills in `best_choices`, at a node where the hero is to act. */
void find_best_choices(const Tree *tree, Node *node);
/* The worth of a move that the hero makes at a root, if it plays its best from there on. */
Worths look_past(const Tree *tree, const Betting *now, Move move);
/* What the first node of the flop is worth to a class of starting hands, before the cards are seen. */
float worth_of_flop(const Tree *tree, Node *node, int starting_class);
