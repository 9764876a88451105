/* Every showdown between weighted ranges, on a row of boards at a time. See enumeration.py. */
#include "strategy/equity/sevens.h"

enum { LANES = 32 };

typedef struct {
    int32_t players, ranking, board_count; /* a multiple of LANES */
    const CardSet *boards;
    const float *board_weights;
    const float (*weights)[COMBOS];
    int32_t (*ranks)[LANES]; /* room for COMBOS rows */
    double *shares, *ties;   /* [players], added to */
} Enumeration;

typedef struct { int size, combos[COMBOS]; } Hands;
/* The deal so far: its cards, and on each board its weight, best rank and number of winners. */
typedef struct { CardSet dealt; double weight[LANES]; int32_t best[LANES], winners[LANES]; } Deal;
typedef struct { double shares[MAX_PLAYERS][LANES], ties[MAX_PLAYERS][LANES]; } Tally;

/* A combination that shares a card with a board gets rank 0 there. */
INLINE void rank_all(const Enumeration *job, const Hands *held, const CardSet *boards, int ranking) {
    CardSet suits[LANES];
    for (int i = 0; i < LANES; i++) suits[i] = flush_suit(boards[i]);
    for (int hand = 0; hand < held->size; hand++) {
        CardSet hole = COMBO_CARDS[held->combos[hand]];
        int32_t *restrict ranks = job->ranks[held->combos[hand]];
        for (int i = 0; i < LANES; i++)
            ranks[i] = when(!(boards[i] & hole), rank_seven(hole, boards[i], suits[i], ranking));
    }
}

INLINE void add_hand(Deal *restrict next, const Deal *deal, const int32_t *ranks, double weight) {
    for (int i = 0; i < LANES; i++) {
        next->weight[i] = deal->weight[i] * weight * when(ranks[i], 1);
        next->winners[i] = when(ranks[i] <= deal->best[i], deal->winners[i]) + (ranks[i] >= deal->best[i]);
        next->best[i] = larger(deal->best[i], ranks[i]);
    }
}

INLINE float weight_when(int condition, float weight) {
    union { float value; int32_t bits; } number = {weight};
    number.bits = when(condition, number.bits);
    return number.value;
}

/* The last player's hands matter only as the weight above, level with and below the best. */
INLINE void finish(const Enumeration *job, const Hands *hands, const Deal *deal, const int *seated,
                   Tally *restrict tally) {
    int last = job->players - 1;
    float above[LANES] = {0}, level[LANES] = {0}, below[LANES] = {0};
    for (int hand = 0; hand < hands->size; hand++) {
        int combo = hands->combos[hand];
        if (COMBO_CARDS[combo] & deal->dealt) continue;
        float weight = job->weights[last][combo];
        const int32_t *ranks = job->ranks[combo];
        for (int i = 0; i < LANES; i++) {
            above[i] += weight_when(ranks[i] > deal->best[i], weight);
            level[i] += weight_when(ranks[i] == deal->best[i], weight);
            below[i] += weight_when((ranks[i] < deal->best[i]) & (ranks[i] > 0), weight);
        }
    }
    double share[LANES], tie[LANES];
    for (int i = 0; i < LANES; i++) {
        double split = (double)level[i] / (deal->winners[i] + 1);
        tally->shares[last][i] += deal->weight[i] * (above[i] + split);
        tally->ties[last][i] += deal->weight[i] * level[i];
        share[i] = deal->weight[i] * (split + (double)below[i] / deal->winners[i]);
        tie[i] = deal->weight[i] * ((double)level[i] + weight_when(deal->winners[i] > 1, below[i]));
    }
    for (int p = 0; p < last; p++)
        for (int i = 0; i < LANES; i++) {
            double leads = when(job->ranks[seated[p]][i] == deal->best[i], 1);
            tally->shares[p][i] += leads * share[i], tally->ties[p][i] += leads * tie[i];
        }
}

/* A depth-first walk over the hands of all but the last player. Recursion could not be INLINE. */
INLINE void walk_deals(const Enumeration *job, const Hands *hands, Deal *deals, Tally *tally) {
    int last = job->players - 1, tried[MAX_PLAYERS] = {0}, seated[MAX_PLAYERS];
    for (int p = 0; p >= 0;) {
        if (tried[p] == hands[p].size) {
            tried[p--] = 0;
            continue;
        }
        int combo = seated[p] = hands[p].combos[tried[p]++];
        if (COMBO_CARDS[combo] & deals[p].dealt) continue;
        deals[p + 1].dealt = deals[p].dealt | COMBO_CARDS[combo];
        add_hand(&deals[p + 1], &deals[p], job->ranks[combo], job->weights[p][combo]);
        if (p + 1 < last) p++;
        else finish(job, &hands[last], &deals[last], seated, tally);
    }
}

INLINE void enumerate(Enumeration *job) {
    Hands hands[MAX_PLAYERS] = {0}, held = {0};
    for (int combo = 0; combo < COMBOS; combo++) {
        int holders = 0;
        for (int p = 0; p < job->players; p++)
            if (job->weights[p][combo] > 0) hands[p].combos[hands[p].size++] = combo, holders++;
        if (holders) held.combos[held.size++] = combo;
    }
    Tally tally = {0};
    Deal deals[MAX_PLAYERS] = {0};
    for (int start = 0; start < job->board_count; start += LANES) {
        if (job->ranking == RANKING_PYPI) rank_all(job, &held, job->boards + start, RANKING_PYPI);
        else rank_all(job, &held, job->boards + start, job->ranking == RANKING_TESTER);
        for (int i = 0; i < LANES; i++) deals[0].weight[i] = job->board_weights[start + i];
        walk_deals(job, hands, deals, &tally);
    }
    for (int p = 0; p < job->players; p++)
        for (int i = 0; i < LANES; i++) job->shares[p] += tally.shares[p][i], job->ties[p] += tally.ties[p][i];
}

AT_BEST_LEVEL(enumerate_showdowns, enumerate, Enumeration)

/* How many boards `board` stands for, when suits of one `family` are interchangeable:
 * 0 unless it is the one whose suits hold their ranks in falling order. */
static int likeness_count(CardSet board, const int32_t *family) {
    int orders = 1, repeats = 1;
    for (int suit = 1; suit < 4; suit++) {
        int related = 1, equal = 1;
        for (int earlier = 0; earlier < suit; earlier++) {
            if (family[earlier] != family[suit]) continue;
            if (suit_ranks(board, earlier) < suit_ranks(board, suit)) return 0;
            related++, equal += suit_ranks(board, earlier) == suit_ranks(board, suit);
        }
        orders *= related, repeats *= equal;
    }
    return orders / repeats;
}

/* Lists the full boards that add cards of `deck` to `board`, and returns their number. */
int list_boards(CardSet board, CardSet deck, int missing, const int32_t *family, CardSet *boards,
                float *weights) {
    if (!missing) {
        *boards = board;
        return (*weights = (float)likeness_count(board, family)) > 0;
    }
    int count = 0;
    while (deck) {
        CardSet card = deck & -deck;
        deck ^= card;
        count += list_boards(board | card, deck, missing - 1, family, boards + count, weights + count);
    }
    return count;
}
