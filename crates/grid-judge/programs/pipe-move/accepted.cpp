// Dynamic programming: for each cell, the ways for the head to arrive pointing each way.
#include <iostream>

using Count = long long;

struct Ways {
    Count right, diagonal, down;

    Count total() const { return right + diagonal + down; }
};

bool wall[33][33];
Ways ways[33][33];

int main() {
    int side;
    std::cin >> side;
    for (int row = 1; row <= side; row++)
        for (int col = 1; col <= side; col++) std::cin >> wall[row][col];

    ways[1][2].right = 1;
    for (int row = 1; row <= side; row++) {
        for (int col = 3; col <= side; col++) {
            if (wall[row][col]) continue;
            const Ways &left = ways[row][col - 1], &above = ways[row - 1][col];
            ways[row][col].right = left.right + left.diagonal;
            ways[row][col].down = above.down + above.diagonal;
            if (!wall[row - 1][col] && !wall[row][col - 1])
                ways[row][col].diagonal = ways[row - 1][col - 1].total();
        }
    }
    std::cout << ways[side][side].total() << '\n';
}
