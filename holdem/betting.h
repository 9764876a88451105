/* The betting of one hand under the contest's rules. It knows nothing of cards.
 * Amounts are street totals, and a set of seats is a bit mask. betting.py mirrors the struct. */
#pragma once
#include <stdint.h>

enum { MAX_SEATS = 10, NOBODY = -1 };
enum { PREFLOP, FLOP, TURN, RIVER };
enum { FOLD, CALL, RAISE, ANTE, SMALL_BLIND, BIG_BLIND };
enum { NO_MOVE, CHECKED, CALLED, RAISED };

typedef struct { int32_t kind, amount; } Move;
typedef struct { int32_t call, min_raise, max_raise; } Offer;
typedef struct { int32_t seat, street, kind, amount, paid; } Action;

typedef struct {
    int32_t seats, button, big_blind, round;
    int32_t small_blind_seat, big_blind_seat;
    int32_t street, to_act; /* NOBODY once the betting is over */
    int32_t top, step, pot; /* the highest bet, the least raise over it, and every chip put in */
    uint32_t dealt, live;   /* who began the hand, and who has not folded */
    uint32_t active, acted; /* who is neither folded nor all-in, and who has acted on this street */
    int32_t stack[MAX_SEATS], bet[MAX_SEATS], put_in[MAX_SEATS];

    /* What players remember of the betting. The rules do not depend on it. */
    int32_t aggressor, previous_aggressor; /* the last raiser on this street and the one before */
    int32_t callers, checks;               /* since the last raise on this street */
    uint8_t raises[4];                     /* by street */
    uint8_t street_raises[MAX_SEATS], hand_raises[MAX_SEATS];
    uint8_t line[MAX_SEATS][4]; /* each seat's last move on each street: CHECKED and so on */

    /* betting_start leaves the rest alone, so that it runs through a game. */
    float image[MAX_SEATS];       /* how often each seat has lately bet after the flop, when it could check */
    float raise_image[MAX_SEATS]; /* how often it has raised before the flop */
    float fold_image[MAX_SEATS];  /* how often it has folded to a raise of its own bet */
    int32_t hero;                 /* the seat that others may single out, or NOBODY */
} Betting;

static inline int seat_count(uint32_t seats) {
    seats = seats - (seats >> 1 & 0x555);
    seats = (seats & 0x333) + (seats >> 2 & 0x333);
    return (int)((seats & 15) + (seats >> 4 & 15) + (seats >> 8));
}

/* The first of `seats` clockwise after `seat`. The set must not be empty. */
static inline int next_seat(uint32_t seats, int seat) {
    uint32_t later = seats & ~0u << (seat + 1);
    return __builtin_ctz(later ? later : seats);
}

static inline Offer betting_offer(const Betting *b) {
    int32_t reach = b->stack[b->to_act] + b->bet[b->to_act], least = b->top + b->step;
    if (reach <= b->top) return (Offer){reach, -1, -1};
    return (Offer){b->top, least < reach ? least : reach, reach};
}

void betting_new_game(Betting *b);
void betting_start(Betting *b, int seats, const int32_t *stacks, int button, int big_blind, int round);
/* Posts an ante or a blind. With antes, the contest's table also marks the big blind as `acted`. */
void betting_post(Betting *b, int seat, int kind, int32_t amount);
/* Plays a legal move for `to_act`, who stays `to_act` until betting_pass. Returns the chips paid. */
int32_t betting_act(Betting *b, Move move);
/* Gives the turn to whoever follows `seat` (first the big blind, then each actor),
 * opening the next street or ending the betting as needed. */
void betting_pass(Betting *b, int seat);
/* Gives the turn to `seat` on `street`. Records use it, as other engines order turns differently. */
void betting_turn(Betting *b, int seat, int street);
void betting_replay(Betting *b, const Action *actions, int count);
/* Splits the pots among the live seats with the highest ranks. Odd chips vanish. */
void betting_settle(const Betting *b, const uint32_t *ranks, int32_t *payouts);
