/* What a stack is worth, in expected final chips. utility.py explains it. */
#pragma once

typedef struct { double chips, edge, half_stack; } Utility;

static inline double worth_of(const Utility *utility, double stack) {
    return stack + utility->edge * (utility->chips - stack) * stack / (stack + utility->half_stack);
}
