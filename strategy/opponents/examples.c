/* Played decisions as the action model sees them, for fitting and scoring. */
#include "strategy/opponents/read.h"

typedef struct {
    float summary[SUMMARY_INPUTS], inputs[MODEL_INPUTS];
    int32_t rows[ROWS_A_HAND], seat, choice, can_raise, unraised;
    float pot; /* after calling, in big blinds */
} Example;

/* One example for each decision of a seat that has a tally and hole cards. Returns how many. */
int examples_of_hand(ActionTally *const tallies[MAX_SEATS], const History *history, const CardSet *holes, Example *examples) {
    Example *example = examples;
    for (Cursor at = cursor_on(history); next_decision(&at);) {
        int seat = at.action->seat;
        if (!tallies[seat] || !holes[seat]) continue;
        Situation s;
        describe_situation(&at.betting, &s);
        tally_summary(tallies[seat], example->summary);
        encode_situation(&s, example->inputs);
        tally_nearby(tallies[seat], &s, example->inputs + SITUATION_INPUTS);
        encode_hand(holes[seat], history->boards[at.betting.street], example->rows);
        example->seat = seat;
        example->choice = choice_of(&at.betting, move_at(&at));
        example->can_raise = s.can_raise > 0;
        example->unraised = s.street == PREFLOP && !s.raises;
        example->pot = s.pot + s.to_call;
        example++;
    }
    return (int)(example - examples);
}
