#include <array>
#include <cstdio>
#include <queue>

int k, w, h, wall[200][200];
bool seen[200][200][31];
const int dr[] = {0, 1, 0, -1, 1, 2, 2, 1, -1, -2, -2, -1};
const int dc[] = {1, 0, -1, 0, 2, 1, -1, -2, -2, -1, 1, 2};

int main() {
    scanf("%d %d %d", &k, &w, &h);
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) scanf("%d", &wall[r][c]);
    std::queue<std::array<int, 4>> queue;
    queue.push({0, 0, 0, 0});
    seen[0][0][0] = true;
    for (; !queue.empty(); queue.pop()) {
        auto [r, c, used, moves] = queue.front();
        if (r == h - 1 && c == w - 1) return printf("%d\n", moves), 0;
        for (int d = 0; d < (used < k ? 12 : 4); d++) {
            int y = r + dr[d], x = c + dc[d], jumps = used + (d >= 4);
            if (y < 0 || y >= h || x < 0 || x >= w || wall[y][x] || seen[y][x][jumps]) continue;
            seen[y][x][jumps] = true;
            queue.push({y, x, jumps, moves + 1});
        }
    }
    puts("-1");
}
