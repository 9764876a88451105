/* A decision as numbers: the one description that models, clones and rule bots all read. */
#pragma once
#include "holdem/betting.h"
#include "holdem/cards.h"

/* The public situation of the seat to act. Chips are in big blinds. The pot leaves out what that
 * seat cannot match, and so cannot win. */
#define SITUATION(X) \
    X(street) \
    X(to_call) X(pot) X(stack) X(top) \
    X(own_bet)          /* on this street */ \
    X(effective)        /* the most that can still be lost to one opponent */ \
    X(price)            /* the equity needed to call: to_call / (pot + to_call) */ \
    X(bet_to_pot)       /* to_call / the pot without it */ \
    X(commitment)       /* to_call / stack */ \
    X(invested)         /* the share of the starting stack already in the pot */ \
    X(depth)            /* effective / pot */ \
    X(can_raise) \
    X(dealt) X(opponents) \
    X(position)         /* dealt seats that act later after the flop: 0 on the button */ \
    X(behind)           /* the same, among those who can still bet */ \
    X(waiting)          /* opponents yet to act on this street */ \
    X(small_blind) X(big_blind) \
    X(has_acted) X(raises) X(callers) X(checks) X(own_raises) /* on this street */ \
    X(own_hand_raises) X(preflop_raises) \
    X(led_last_street)  /* made the last raise of the previous street */ \
    X(quiet_last_street) \
    X(aggressor_raises) /* in this hand, by the bettor faced: the range their line represents */ \
    X(aggressor_image)  /* how often that bettor has been betting */ \
    X(facing_all_in) \
    X(raw_pot) X(raw_price) X(raw_bet_to_pot) X(raw_depth) /* from the whole pot, as naive bots count */ \
    X(preflop_move) X(last_street_move) X(street_move)     /* its own: CHECKED and so on */ \
    X(aggressor_raise_image) X(aggressor_fold_image) \
    X(hero_live) X(hero_bet) /* the hero is an opponent in this pot, and made the bet faced */ \
    X(round)

/* What only that seat knows, and the rest of what it sees. Ranks run from 0 to 12. */
#define CARDS(X) \
    X(high) X(low) X(suited) X(gap) \
    X(preflop_strength) /* equity against one random hand, before the flop */ \
    X(strength)         /* the same on this board, from a table */ \
    X(equity)           /* against all live opponents' random hands; sampled after the flop */ \
    X(equity_edge)      /* equity * (opponents + 1): 1 is an even share */ \
    X(equity_margin)    /* equity - price */ \
    X(category) X(made) X(overcards) X(flush_draw) X(straight_outs) /* see holding.h */ \
    X(board_category) X(board_high) X(board_suited) X(board_connected) \
    X(bucket) X(raw_equity_margin)

#define FIELD(name) float name;
typedef struct { SITUATION(FIELD) } Situation;
typedef struct { Situation situation; CARDS(FIELD) } Features;
#undef FIELD

enum { SITUATION_SIZE = sizeof(Situation) / sizeof(float), FEATURE_COUNT = sizeof(Features) / sizeof(float) };

void describe_situation(const Betting *b, Situation *out);
/* `board` holds only the cards dealt so far. With no `trials`, postflop equity is approximated
 * as strength ^ opponents. */
void describe_decision(const Betting *b, CardSet hole, CardSet board, int trials, uint64_t seed, Features *out);
