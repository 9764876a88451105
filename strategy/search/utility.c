#include "strategy/search/utility.h"

double utility_worth(const Utility *utility, double stack) { return worth_of(utility, stack); }

void utility_worths(const Utility *utilities, const double *stacks, int count, double *worths) {
    for (int row = 0; row < count; row++) worths[row] = worth_of(utilities + row, stacks[row]);
}
