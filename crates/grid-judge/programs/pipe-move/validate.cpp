// Checks the layout, the limits, the free start and the promise about the answer.
#include "problem_limits.h"
#include "strict_input.h"

struct Ways {
    unsigned long long right, diagonal, down;

    unsigned long long total() const { return right + diagonal + down; }
};

bool wall[MOST_N + 1][MOST_N + 1];
Ways ways[MOST_N + 1][MOST_N + 1];

int main() {
    const int side = read_number(LEAST_N, MOST_N, '\n');
    for (int row = 1; row <= side; row++)
        for (int col = 1; col <= side; col++) wall[row][col] = read_number(0, 1, col < side ? ' ' : '\n');
    require(!wall[1][1] && !wall[1][2], "free cells under the starting pipe");

    ways[1][2].right = 1;
    for (int row = 1; row <= side; row++) {
        for (int col = 3; col <= side; col++) {
            if (wall[row][col]) continue;
            ways[row][col].right = ways[row][col - 1].total() - ways[row][col - 1].down;
            ways[row][col].down = ways[row - 1][col].total() - ways[row - 1][col].right;
            if (!wall[row - 1][col] && !wall[row][col - 1])
                ways[row][col].diagonal = ways[row - 1][col - 1].total();
        }
    }
    require(ways[side][side].total() <= LARGEST_ANSWER, "an answer within the promise");
    return finish();
}
