/* Adapting a read's last layer to a finished hand, whose cards it mostly did not see.
 *
 * This is online expectation-maximisation. The posterior over the hole cards weighs the gradient of
 * each decision's log-likelihood, and the step is taken in coordinates that whiten both of the last
 * layer's factors. So it corrects what the embedding cannot express, such as a bot unlike any met
 * in training. */
#include "strategy/opponents/ranges.h"

/* The mean of the last hidden layer, and the inverse covariances of it and of the hands' vectors. */
typedef struct { const float *hidden_mean, *hidden_metric, *hand_metric; } Metric;

/* A situation this far from the usual, in squared standard deviations, takes half a step. */
static const float FAR = 300;

/* The slope of the choice's log-likelihood in the plan, averaged over some hands. */
INLINE void add_slope(const Plan plan, const HandVector hand, float weight, const float *closed, int choice, Plan slope) {
    Lanes errors;
    plan_probabilities(plan, hand, 1, closed, (float *)&errors);
    errors[choice] -= 1;
    for (int k = 0; k < BASIS; k++) *(Lanes *)slope[k] -= weight * hand[k] * errors;
}

INLINE void step_head(const Metric *metric, const float *hidden, const Plan slope, float rate, Plan *head) {
    float centred[SECOND], direction[SECOND + 1] = {0}, distance = 0;
    for (int i = 0; i < SECOND; i++) centred[i] = (hidden[i] > 0 ? hidden[i] : 0) - metric->hidden_mean[i];
    add_layer(centred, SECOND, 0, metric->hidden_metric, SECOND, direction);
    direction[SECOND] = 1;
    for (int i = 0; i < SECOND; i++) {
        direction[SECOND] -= direction[i] * metric->hidden_mean[i];
        distance += direction[i] * centred[i];
    }
    Lanes step[BASIS] = {{0}};
    for (int k = 0; k < BASIS; k++) {
        for (int j = 0; j < BASIS; j++) step[k] += metric->hand_metric[k * BASIS + j] * *(const Lanes *)slope[j];
        step[k] *= rate / (1 + distance / FAR);
    }
    for (int i = 0; i <= SECOND; i++)
        for (int k = 0; k < BASIS; k++) *(Lanes *)head[i][k] += direction[i] * step[k];
}

INLINE void adapt(const Read *read, const Metric *metric, const View *view, int seat, float rate, double *evidence) {
    double weights[COMBOS], total = 0;
    range_likelihoods(read, view, seat, weights);
    unsigned shown = view->history->shown[seat];
    for (int combo = 0; combo < COMBOS; combo++) {
        if (shown && ranks_in(COMBO_CARDS[combo]) != shown) weights[combo] = 0;
        total += weights[combo];
    }
    *evidence = total;
    if (!(total > 1e-200 && rate > 0)) return;
    float posterior[COMBOS], by_class[CLASSES] = {0};
    for (int combo = 0; combo < COMBOS; combo++) by_class[CLASS_OF[combo]] += posterior[combo] = (float)(weights[combo] * (1 / total));

    for (Cursor at = cursor_on(view->history); next_decision(&at);) {
        if (at.action->seat != seat) continue;
        Situation situation;
        Plan plan, slope = {{0}};
        float hidden[BIASES];
        describe_situation(&at.betting, &situation);
        read_plan(read, &situation, hidden, plan);
        const HandVector *hands = view->hands[at.betting.street];
        const float *closed = CLOSED[1][situation.can_raise > 0];
        int choice = choice_of(&at.betting, move_at(&at));
        if (at.betting.street == PREFLOP) {
            for (int cell = 0; cell < CLASSES; cell++)
                if (by_class[cell] > 1e-5f) add_slope(plan, hands[COMBO_OF[cell]], by_class[cell], closed, choice, slope);
        } else {
            for (int combo = 0; combo < COMBOS; combo++)
                if (posterior[combo] > 1e-5f) add_slope(plan, hands[combo], posterior[combo], closed, choice, slope);
        }
        step_head(metric, hidden + FIRST, slope, rate, (Plan *)read->network.head);
    }
}

/* `evidence` gets the likelihood, before the step, of all that `seat` did and showed.
 * Unless `rate` is 0, the read's head must be its own. */
VECTORISED(adapt_read, adapt,
           (const Read *read, const Metric *metric, const View *view, int seat, float rate, double *evidence),
           (read, metric, view, seat, rate, evidence))
