// Reads stdin in the judge's exact layout, for an input validator.
#pragma once

#include <cstdio>
#include <cstdlib>

// The exit statuses of the Kattis package format.
constexpr int VALID = 42;
constexpr int INVALID = 43;

inline void require(bool holds, const char *rule) {
    if (!holds) {
        std::fprintf(stderr, "expected %s\n", rule);
        std::exit(INVALID);
    }
}

// Reads a number with no sign and no leading zero, and the one character that must follow it.
inline int read_number(int least, int most, char end) {
    int next = std::getchar();
    require(next >= '0' && next <= '9', "a number");

    int value = next - '0';
    for (next = std::getchar(); next >= '0' && next <= '9'; next = std::getchar()) {
        require(value > 0 && value <= most, "a number within its limits, with no leading zero");
        value = 10 * value + (next - '0');
    }
    require(value >= least && value <= most, "a number within its limits");
    require(next == end, "one space between numbers, and one newline after each line");
    return value;
}

inline int finish() {
    require(std::getchar() == EOF, "the end of the input");
    return VALID;
}
