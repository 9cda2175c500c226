#include <stdio.h>

long long ways[101][101];
char closed[201][201];

int main(void) {
    int n, m, k;
    scanf("%d %d %d", &n, &m, &k);
    for (int i = 0; i < k; i++) {
        int a, b, c, d;
        scanf("%d %d %d %d", &a, &b, &c, &d);
        closed[a + c][b + d] = 1;
    }
    ways[0][0] = 1;
    for (int x = 1; x <= n && !closed[2 * x - 1][0]; x++) ways[x][0] = 1;
    for (int y = 1; y <= m && !closed[0][2 * y - 1]; y++) ways[0][y] = 1;
    for (int x = 1; x <= n; x++) {
        for (int y = 1; y <= m; y++) {
            if (!closed[2 * x - 1][2 * y]) ways[x][y] += ways[x - 1][y];
            if (!closed[2 * x][2 * y - 1]) ways[x][y] += ways[x][y - 1];
        }
    }
    printf("%lld\n", ways[n][m]);
    return 0;
}
