// Breadth-first search over (row, column, jumps used).
#include <iostream>
#include <queue>

struct State {
    int row, col, jumps, moves;
};

// The moves' offsets: first the four steps, then the eight jumps.
const int DOWN[12] = {0, 1, 0, -1, 1, 2, 2, 1, -1, -2, -2, -1};
const int RIGHT[12] = {1, 0, -1, 0, 2, 1, -1, -2, -2, -1, 1, 2};

bool obstacle[200][200];
bool visited[200][200][31];

int main() {
    int most_jumps, width, height;
    std::cin >> most_jumps >> width >> height;
    for (int row = 0; row < height; row++)
        for (int col = 0; col < width; col++) std::cin >> obstacle[row][col];

    std::queue<State> queue;
    queue.push({0, 0, 0, 0});
    visited[0][0][0] = true;
    for (; !queue.empty(); queue.pop()) {
        const State here = queue.front();
        if (here.row == height - 1 && here.col == width - 1) {
            std::cout << here.moves << '\n';
            return 0;
        }
        for (int move = 0; move < (here.jumps < most_jumps ? 12 : 4); move++) {
            const State next = {here.row + DOWN[move], here.col + RIGHT[move], here.jumps + (move >= 4), here.moves + 1};
            if (next.row < 0 || next.row >= height || next.col < 0 || next.col >= width) continue;
            if (obstacle[next.row][next.col] || visited[next.row][next.col][next.jumps]) continue;
            visited[next.row][next.col][next.jumps] = true;
            queue.push(next);
        }
    }
    std::cout << "-1\n";
}
