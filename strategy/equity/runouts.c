/* Each known hand's share of each pot, over every way to finish the board.
 *
 * Suits matter only for flushes. So each set of ranks to come is ranked once, as if no flush were
 * possible, and stands for all its boards. The few that do bring a flush are then moved over. Two
 * suits cannot both have three cards on a board, so none is moved twice. */
#include "holdem/ranking.h"

enum { MOST_PLAYERS = 23, RANKS = 13, SUITS = 4, BOARD = 5 };

/* runouts.py mirrors this. */
typedef struct {
    int32_t players, pots, to_come;
    const CardSet *cards;     /* each player's hole cards and the board */
    const uint32_t *eligible; /* each pot's players, as a set */
    double *shares;           /* by pot, then by player; in boards */
} Runouts;

typedef struct { unsigned once, twice, thrice, all; } Copies; /* the ranks held at least so often */

typedef struct {
    const Runouts *job;
    CardSet seen;
    int left[RANKS];           /* the cards of each rank in the deck */
    int flush_needs[SUITS];    /* the fewest cards of a suit that give somebody a flush */
    int kinds;                 /* the different ranks to come, */
    int ranks[BOARD];          /* which they are, */
    int copies[BOARD];         /* and how many of each */
    Copies held[MOST_PLAYERS];
    uint32_t plain[MOST_PLAYERS];
} Walk;

static const int CHOOSE[5][5] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};

static inline void pay(const Runouts *job, const uint32_t *ranks, int boards) {
    if (job->players == 2 && job->eligible[0] == 3 && job->pots == 1) { /* most are, so no branch */
        int halves = (ranks[0] > ranks[1]) + (ranks[0] >= ranks[1]);
        job->shares[0] += 0.5 * halves * boards;
        job->shares[1] += 0.5 * (2 - halves) * boards;
        return;
    }
    for (int pot = 0; pot < job->pots; pot++) {
        uint32_t best = 0, winners = 0;
        int ways = 0;
        for (uint32_t rest = job->eligible[pot]; rest; rest &= rest - 1) {
            int player = __builtin_ctz(rest);
            if (ranks[player] > best) {
                best = ranks[player];
                winners = 0;
                ways = 0;
            }
            if (ranks[player] == best) {
                winners |= 1u << player;
                ways++;
            }
        }
        double share = ways == 1 ? boards : (double)boards / ways;
        for (; winners; winners &= winners - 1)
            job->shares[pot * job->players + __builtin_ctz(winners)] += share;
    }
}

static inline Copies together(Copies a, Copies b) {
    return (Copies){
        a.once | b.once,
        a.twice | b.twice | (a.once & b.once),
        a.thrice | b.thrice | (a.twice & b.once) | (a.once & b.twice),
        a.all | b.all | (a.thrice & b.once) | (a.twice & b.twice) | (a.once & b.thrice),
    };
}

/* Deals the ranks out as cards of which no five share a suit. */
static inline uint32_t rank_without_flush(Copies held) {
    unsigned singles = held.once ^ held.twice, upper = singles;
    while (RANK_COUNT[upper] > 3) upper &= upper - 1;
    CardSet first = held.thrice | upper, second = held.all | (singles ^ upper);
    return hand_rank(first | second << 16 | (CardSet)held.twice << 32 | (CardSet)held.twice << 48);
}

static inline uint32_t flush_rank(unsigned ranks) {
    return STRAIGHT_TOP[ranks] ? make_rank(STRAIGHT_FLUSH, STRAIGHT_TOP[ranks], 0)
                               : make_rank(FLUSH, TOP_FIVE[ranks], 0);
}

/* Settles the boards on which just the ranks `suited` come in `suit`. Returns how many. */
static int pay_flushes(const Walk *walk, int suit, unsigned suited) {
    const Runouts *job = walk->job;
    unsigned in_deck = ~suit_ranks(walk->seen, suit);
    int boards = 1;
    for (int kind = 0; kind < walk->kinds; kind++) {
        int rank = walk->ranks[kind];
        int others = walk->left[rank] - (in_deck >> rank & 1);
        boards *= CHOOSE[others][walk->copies[kind] - (suited >> rank & 1)];
    }
    if (!boards) return 0;
    uint32_t ranks[MOST_PLAYERS];
    for (int player = 0; player < job->players; player++) {
        unsigned flush = suit_ranks(job->cards[player], suit) | suited;
        ranks[player] = RANK_COUNT[flush] < 5 ? walk->plain[player] : flush_rank(flush);
    }
    pay(job, ranks, boards);
    return boards;
}

/* The same for `suited` and its subsets that leave out up to `spare` of the ranks `optional`. */
static int pay_subsets(const Walk *walk, int suit, unsigned suited, unsigned optional, int spare) {
    int boards = pay_flushes(walk, suit, suited);
    while (spare && optional) {
        unsigned left_out = optional & -optional;
        optional ^= left_out;
        boards += pay_subsets(walk, suit, suited ^ left_out, optional, spare - 1);
    }
    return boards;
}

static void settle(Walk *walk, int boards, Copies coming) {
    const Runouts *job = walk->job;
    for (int player = 0; player < job->players; player++)
        walk->plain[player] = rank_without_flush(together(walk->held[player], coming));
    for (int suit = 0; suit < SUITS; suit++) {
        unsigned possible = coming.once & ~suit_ranks(walk->seen, suit);
        int spare = RANK_COUNT[possible] - walk->flush_needs[suit];
        if (spare >= 0) boards -= pay_subsets(walk, suit, possible, possible, spare);
    }
    pay(job, walk->plain, boards);
}

static void deal(Walk *walk, int from, int to_come, int boards, Copies coming) {
    if (!to_come) {
        settle(walk, boards, coming);
        return;
    }
    int kind = walk->kinds++;
    for (int rank = from; rank < RANKS; rank++) {
        Copies more = coming;
        for (int copies = 1; copies <= to_come && copies <= walk->left[rank]; copies++) {
            walk->ranks[kind] = rank;
            walk->copies[kind] = copies;
            more = together(more, (Copies){.once = 1u << rank});
            deal(walk, rank + 1, to_come - copies, boards * CHOOSE[walk->left[rank]][copies], more);
        }
    }
    walk->kinds--;
}

void runout_shares(const Runouts *job) {
    Walk walk = {.job = job, .flush_needs = {BOARD, BOARD, BOARD, BOARD}};
    for (int player = 0; player < job->players; player++) {
        walk.seen |= job->cards[player];
        for (int suit = 0; suit < SUITS; suit++) {
            unsigned ranks = suit_ranks(job->cards[player], suit);
            walk.held[player] = together(walk.held[player], (Copies){.once = ranks});
            int needs = BOARD - RANK_COUNT[ranks];
            if (needs < walk.flush_needs[suit]) walk.flush_needs[suit] = needs;
        }
    }
    for (int card = 0; card < DECK; card++) walk.left[card >> 2] += !(walk.seen & card_bit(card));
    deal(&walk, 0, job->to_come, 1, (Copies){0});
}
