// Checks the layout, the limits, and that the start and the goal are free.
#include "problem_limits.h"
#include "strict_input.h"

int main() {
    read_number(LEAST_K, MOST_K, '\n');
    const int width = read_number(LEAST_W, MOST_W, ' ');
    const int height = read_number(LEAST_H, MOST_H, '\n');
    for (int cell = 0; cell < width * height; cell++) {
        const bool obstacle = read_number(0, 1, (cell + 1) % width ? ' ' : '\n');
        require(!obstacle || (cell > 0 && cell < width * height - 1), "a free start and goal");
    }
    return finish();
}
