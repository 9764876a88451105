/* A hand as far as it has gone, as an onlooker saw it. history.py mirrors the struct. */
#pragma once
#include "holdem/betting.h"
#include "holdem/cards.h"

typedef struct {
    Betting start; /* seated, before the blinds */
    CardSet boards[4];
    const Action *actions;
    int32_t action_count;
    uint16_t shown[MAX_SEATS]; /* the set of hole ranks that a showdown revealed, if any */
} History;

/* Steps through the decisions. Between steps, `betting` is the state in which `action` is made. */
typedef struct {
    Betting betting;
    const Action *action, *next, *end;
} Cursor;

static inline Cursor cursor_on(const History *history) {
    return (Cursor){history->start, 0, history->actions, history->actions + history->action_count};
}

static inline int next_decision(Cursor *at) {
    if (at->action) betting_replay(&at->betting, at->action, 1);
    while (at->next < at->end && at->next->kind >= ANTE) betting_replay(&at->betting, at->next++, 1);
    if (at->next == at->end) return 0;
    at->action = at->next++;
    betting_turn(&at->betting, at->action->seat, at->action->street);
    return 1;
}

static inline Move move_at(const Cursor *at) { return (Move){at->action->kind, at->action->amount}; }
