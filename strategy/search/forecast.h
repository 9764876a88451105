/* What the reads say of a node of the tree: the opponents' ranges there, and their answers to each
 * of the hero's choices. Both are in outline, so they need no cards. */
#pragma once
#include "strategy/search/tree.h"

/* What the opponents do between one of the hero's choices before the flop, and its next turn or the flop. */
typedef struct {
    float all_yield;     /* the chance that everybody folds, or checks where that is free */
    float nobody_raises;
    float calls;         /* how many are expected */
    float calling_tier, raising_tier; /* the mean tier of those hands, from 0 to 1 */
} Answers;

Outline range_at(const Tree *tree, Node *node, int seat);
/* The chance that the opponents make their moves on the way from the root. */
float chance_of_reaching(const Tree *tree, Node *node);
Answers answers_to(Tree *tree, Node *node, int choice);
