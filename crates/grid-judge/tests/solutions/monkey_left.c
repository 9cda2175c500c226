#include <stdio.h>

int k, w, h, board[200][200];
int dist[31][200][200];
int queue[1240000][3];
int dy[4] = {1, -1, 0, 0}, dx[4] = {0, 0, 1, -1};
int hy[8] = {-2, -2, -1, -1, 1, 1, 2, 2}, hx[8] = {-1, 1, -2, 2, -2, 2, -1, 1};
int head, tail;

void visit(int left, int y, int x, int moves) {
    if (y < 0 || x < 0 || y >= h || x >= w) return;
    if (board[y][x] == 1 || dist[left][y][x] != 0) return;
    dist[left][y][x] = moves;
    queue[tail][0] = left;
    queue[tail][1] = y;
    queue[tail][2] = x;
    tail++;
}

int main(void) {
    scanf("%d %d %d", &k, &w, &h);
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++) scanf("%d", &board[y][x]);
    visit(k, 0, 0, 1);
    while (head < tail) {
        int left = queue[head][0], y = queue[head][1], x = queue[head][2];
        int moves = dist[left][y][x];
        head++;
        if (y == h - 1 && x == w - 1) {
            printf("%d\n", moves - 1);
            return 0;
        }
        for (int i = 0; i < 4; i++) visit(left, y + dy[i], x + dx[i], moves + 1);
        if (left > 0)
            for (int i = 0; i < 8; i++) visit(left - 1, y + hy[i], x + hx[i], moves + 1);
    }
    printf("-1\n");
    return 0;
}
