/* One hand's equity against random hands, from a small sample, as the rule bots and clones ask.
 *
 * Trials go in blocks, so that their hands are ranked in vectors. Each opponent is dealt only
 * into the trials that have not yet been lost. */
#include "holdem/system/random.h"
#include "strategy/equity/sevens.h"
#include "strategy/strength/holding.h"

enum { BLOCK = 256, LANES = 8, WHOLE_POT = 2520 /* divides by any number of winners */ };

typedef struct {
    CardSet hole, board;
    int opponents, trials;
    Random random;
    int64_t won; /* out, in parts of WHOLE_POT */
} Question;

typedef struct {
    int count;
    CardSet dealt[BLOCK], board[BLOCK], suit[BLOCK], drawn[BLOCK];
    int32_t ours[BLOCK], theirs[BLOCK], winners[BLOCK];
} Trials;

/* Draws one card or two into `drawn`, and again wherever they were already out. */
INLINE void draw(Trials *t, int cards, Random *random) {
    uint8_t waiting[BLOCK];
    for (int i = 0; i < BLOCK; i++) waiting[i] = (uint8_t)i;
    for (int count = t->count, left; count; count = left)
        for (int place = left = 0; place < count; place++) {
            int i = waiting[left] = waiting[place];
            t->drawn[i] = cards == 2 ? COMBO_CARDS[random_below(random, COMBOS)]
                                     : card_bit((int)random_below(random, DECK));
            left += (t->drawn[i] & t->dealt[i]) != 0;
        }
}

/* Whole vectors are ranked. Their spare lanes hold earlier trials, and are never read. */
INLINE void rank_drawn(Trials *t, int32_t *restrict ranks) {
    int count = (t->count + LANES - 1) & -LANES;
    for (int i = 0; i < count; i++) ranks[i] = rank_seven(t->drawn[i], t->board[i], t->suit[i], RANKING_STANDARD);
}

INLINE void deal_boards(Trials *t, const Question *question, Random *random) {
    int padded = (t->count + LANES - 1) & -LANES;
    for (int i = 0; i < padded; i++) {
        t->board[i] = question->board;
        t->dealt[i] = question->board | question->hole;
        t->winners[i] = 1;
    }
    for (int missing = 5 - __builtin_popcountll(question->board); missing > 0; missing -= 2) {
        if (missing > 1) draw(t, 2, random);
        else draw(t, 1, random);
        for (int i = 0; i < t->count; i++) {
            t->board[i] |= t->drawn[i];
            t->dealt[i] |= t->drawn[i];
        }
    }
    for (int i = 0; i < padded; i++) {
        t->suit[i] = flush_suit(t->board[i]);
        t->drawn[i] = question->hole;
    }
}

INLINE void drop_losses(Trials *t) {
    int kept = 0;
    for (int i = 0; i < t->count; i++) {
        int32_t ours = t->ours[i], theirs = t->theirs[i];
        t->dealt[kept] = t->dealt[i] | t->drawn[i];
        t->board[kept] = t->board[i];
        t->suit[kept] = t->suit[i];
        t->winners[kept] = t->winners[i] + (theirs == ours);
        t->ours[kept] = ours;
        kept += theirs <= ours;
    }
    t->count = kept;
}

INLINE void answer(Question *question) {
    Trials t;
    Random random = question->random;
    for (int left = question->trials; left > 0; left -= BLOCK) {
        t.count = left < BLOCK ? left : BLOCK;
        deal_boards(&t, question, &random);
        rank_drawn(&t, t.ours);
        for (int opponent = 0; opponent < question->opponents && t.count; opponent++) {
            draw(&t, 2, &random);
            rank_drawn(&t, t.theirs);
            drop_losses(&t);
        }
        int32_t won = 0;
        for (int i = 0; i < t.count; i++) won += (int32_t)((float)WHOLE_POT / (float)t.winners[i]);
        question->won += won;
    }
}

AT_BEST_LEVEL(answer_against_random, answer, Question)

float equity_against_random(CardSet hole, CardSet board, int opponents, int trials, uint64_t seed) {
    Question question = {hole, board, opponents, trials, seed, 0};
    answer_against_random(&question);
    return (float)((double)question.won / WHOLE_POT / trials);
}
