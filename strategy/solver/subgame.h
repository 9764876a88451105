/* An abstract two-player game with public cards, as layout.py lays it out.
 *
 * Nothing here knows hold'em: a hand is two card numbers and a rank, so Kuhn poker fits too. */
#pragma once
#include <stdint.h>

enum { LANES = 8, MAX_STREETS = 3, MAX_ACTIONS = 16, MAX_HANDS = 1328, CARDS = 52, SHARES = 16 };
enum { OOP_ACTS, IP_ACTS, FOLD, SHOWDOWN, DEAL };
enum { LEARN, FOLLOW, EXPLOIT };

/* Nodes are numbered within their block, parents first. */
typedef struct {
    int32_t kind, first_child, children;
    int32_t table_row; /* where its actions start, among the street's rows for its player */
    int32_t reach_row[2]; /* the node at which each player's range last changed */
    int32_t source; /* for an entry, the DEAL node of the parent block that leads here */
    float stake; /* what the winner gains; at a fold, what the first player gains */
} Node;

/* Some lines' betting on one street. Its first nodes are the entries, one for each line. */
typedef struct {
    int32_t street, first_node, nodes, entries, first_child, children;
} Block;

typedef struct {
    uint32_t rank;
    int16_t parent; /* its place on the board before */
    int16_t twin; /* the place of the same two cards among the opponent's hands, or -1 */
    uint8_t cards[2];
} Hand;

/* One player's hands and tables on every board of a street. */
typedef struct {
    const Hand *hands; /* [board][stride], weakest first on the last street */
    const int32_t *counts; /* [board] */
    const int64_t *starts; /* [board]: where its part of the tables begins, in floats */
    float *regrets, *sums; /* a board's part is [decision][vector of hands][action][lane] */
    int32_t stride;
} Layer;

typedef struct {
    Layer streets[MAX_STREETS];
    const float *equity; /* [hand][opponent's hand]: stakes added at the first deal, or NULL */
} Side;

typedef struct {
    const Node *nodes;
    const Block *blocks;
    int32_t branches[MAX_STREETS]; /* how many boards follow each board of the street before */
    float chance[MAX_STREETS]; /* the probability of each, given both hands */
    int32_t deals;
    int32_t row_vectors; /* the length of every row of reach or values */
    int32_t block_rows; /* the nodes of the largest block */
} Subgame;

/* One walk, which finds the counterfactual value of each of the hero's hands. */
typedef struct {
    const Subgame *game;
    const Side *hero, *villain;
    int32_t player, mode, threads;
    float keep_gain, keep_loss, weight; /* discounts of regrets, and the weight in the average */
} Sweep;
