// Dynamic programming: a crossing's count is the sum over its two open incoming roads.
#include <array>
#include <iostream>
#include <set>

// The count of a crossing before the goal may overflow and wrap round. The answer fits, so it still comes out right.
using Count = unsigned long long;

Count ways[101][101];

int main() {
    int n, m, count;
    std::cin >> n >> m >> count;
    std::set<std::array<int, 4>> closed;
    while (count--) {
        int a, b, c, d;
        std::cin >> a >> b >> c >> d;
        closed.insert({a, b, c, d});
        closed.insert({c, d, a, b});
    }

    ways[0][0] = 1;
    for (int x = 0; x <= n; x++) {
        for (int y = 0; y <= m; y++) {
            if (x > 0 && !closed.count({x - 1, y, x, y})) ways[x][y] += ways[x - 1][y];
            if (y > 0 && !closed.count({x, y - 1, x, y})) ways[x][y] += ways[x][y - 1];
        }
    }
    std::cout << ways[n][m] << '\n';
}
