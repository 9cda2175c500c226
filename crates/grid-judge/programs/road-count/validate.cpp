// Checks the layout, the limits, the roads and the promise about the answer.
#include <algorithm>

#include "problem_limits.h"
#include "strict_input.h"

// Whether the road into a crossing is closed, along each axis.
bool closed_along_x[MOST_N + 1][MOST_M + 1];
bool closed_along_y[MOST_N + 1][MOST_M + 1];
unsigned long long ways[MOST_N + 1][MOST_M + 1];

// Adds two counts, but stops just past the largest answer so that nothing overflows.
unsigned long long add(unsigned long long one, unsigned long long other) {
    const unsigned long long too_large = LARGEST_ANSWER + 1;
    return one >= too_large - other ? too_large : one + other;
}

int main() {
    const int n = read_number(LEAST_N, MOST_N, ' ');
    const int m = read_number(LEAST_M, MOST_M, '\n');
    for (int left = read_number(LEAST_K, MOST_K, '\n'); left > 0; left--) {
        const int a = read_number(0, n, ' ');
        const int b = read_number(0, m, ' ');
        const int c = read_number(0, n, ' ');
        const int d = read_number(0, m, '\n');
        require(std::abs(a - c) + std::abs(b - d) == 1, "ends that are one apart");
        (b == d ? closed_along_x : closed_along_y)[std::max(a, c)][std::max(b, d)] = true;
    }

    ways[0][0] = 1;
    for (int x = 0; x <= n; x++) {
        for (int y = 0; y <= m; y++) {
            if (x > 0 && !closed_along_x[x][y]) ways[x][y] = add(ways[x][y], ways[x - 1][y]);
            if (y > 0 && !closed_along_y[x][y]) ways[x][y] = add(ways[x][y], ways[x][y - 1]);
        }
    }
    require(ways[n][m] <= LARGEST_ANSWER, "an answer within the promise");
    return finish();
}
