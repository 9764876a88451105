#include "strategy/opponents/ranges.h"

/* More could take the likelihood of a long raising war below the smallest double. */
enum { MOST_MOVES_READ = 40 };

/* How often a raise is of some other size than the model expects. Without this, an unexpected size
 * would be put down to the floor, and so to any two cards. */
static const float BLUR = 0.05f;

uint8_t CLASS_OF[COMBOS];
int16_t COMBO_OF[CLASSES];

__attribute__((constructor(103))) static void fill_tables(void) {
    for (int16_t combo = 0; combo < COMBOS; combo++) {
        CLASS_OF[combo] = (uint8_t)class_of(COMBO_CARDS[combo]);
        COMBO_OF[CLASS_OF[combo]] = combo;
    }
}

INLINE float likelihood_of(const Plan plan, const HandVector hand, const float *closed, int choice) {
    Lanes chances;
    plan_probabilities(plan, hand, 1, closed, (float *)&chances);
    if (choice <= CALLS) return chances[choice];
    float chosen = chances[choice];
    chances[FOLDS] = chances[CALLS] = 0;
    return (1 - BLUR) * chosen + BLUR / (CHOICES - SMALL) * lanes_sum(&chances);
}

INLINE void narrow(const Read *read, const View *view, int seat, double likelihoods[COMBOS]) {
    int moves = 0;
    for (int combo = 0; combo < COMBOS; combo++) likelihoods[combo] = !(COMBO_CARDS[combo] & view->seen);
    for (Cursor at = cursor_on(view->history); next_decision(&at);) {
        if (at.action->seat != seat || moves++ >= MOST_MOVES_READ) continue;
        Situation situation;
        Plan plan;
        float hidden[BIASES];
        describe_situation(&at.betting, &situation);
        read_plan(read, &situation, hidden, plan);
        const HandVector *hands = view->hands[at.betting.street];
        const float *closed = CLOSED[1][situation.can_raise > 0];
        float kept = 1 - view->floor, least = view->floor / CHOICES;
        int choice = choice_of(&at.betting, move_at(&at));
        if (at.betting.street == PREFLOP) {
            float by_class[CLASSES];
            for (int cell = 0; cell < CLASSES; cell++)
                by_class[cell] = least + kept * likelihood_of(plan, hands[COMBO_OF[cell]], closed, choice);
            for (int combo = 0; combo < COMBOS; combo++) likelihoods[combo] *= by_class[CLASS_OF[combo]];
        } else {
            for (int combo = 0; combo < COMBOS; combo++)
                if (likelihoods[combo]) likelihoods[combo] *= least + kept * likelihood_of(plan, hands[combo], closed, choice);
        }
    }
}

VECTORISED(range_likelihoods, narrow, (const Read *read, const View *view, int seat, double likelihoods[COMBOS]),
           (read, view, seat, likelihoods))
