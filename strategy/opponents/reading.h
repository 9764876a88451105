/* Bayes' rule over a player's hole cards, for eight guesses at who that player is. */
#pragma once
#include "strategy/strength/holding.h"
#include "strategy/opponents/network.h"

/* More would take the likelihood of a long raising war below the smallest float. */
enum { MOST_MOVES_READ = 8 };

/* A player type, with personal corrections to its style and to its logits. */
typedef struct {
    uint32_t type;
    float leaning[STYLE];
    float offsets[CONTEXTS][CHOICES];
} Guess;

/* A hand as far as it has gone. */
typedef struct {
    const Betting *start; /* seated, before the blinds */
    const Action *actions;
    const int16_t (*buckets)[COMBOS]; /* by street */
    int32_t action_count;
    int32_t hands; /* COMBOS, or CLASSES where only play before the flop is read */
    float floor; /* the share of every likelihood that is spread evenly over the choices */
} Story;

/* One of the player's actions, and the odds that each guess gave each choice before it. */
typedef struct {
    int32_t context, choice;
    Lanes odds[CHOICES];
} Forecast;

/* Multiplies `weights` by the likelihood of all that `seat` did, lane by lane.
 * Fills one forecast an action unless `forecasts` is NULL. */
void read_seat(const Network *network, const Story *story, int seat, const Guess guesses[LANES],
               Lanes weights[COMBOS], Forecast *forecasts);
