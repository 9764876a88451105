/* What real deals add to the estimates of endings.h, which know nothing of ties or of the order
 * among the rivals, and little of the cards that the rivals take from each other. */
#pragma once
#include "strategy/betting_round/dealing.h"
#include "strategy/betting_round/endings.h"

/* Deals a showdown whose estimates are in `at->out`, for the seats with a bit in `corrected`.
 * `blocking` is taken out of the ranges first, since one deck does its own. */
void find_corrections(const Settling *at, const Deck *deck, const Row *blocking, unsigned corrected,
                      Values *corrections);
