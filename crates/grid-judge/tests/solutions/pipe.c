#include <stdio.h>

int n, wall[18][18];

/* way: 0 right, 1 diagonal, 2 down */
int count(int r, int c, int way) {
    if (r > n || c > n || wall[r][c]) return 0;
    if (way == 1 && (wall[r - 1][c] || wall[r][c - 1])) return 0;
    if (r == n && c == n) return 1;
    int total = count(r + 1, c + 1, 1);
    if (way != 2) total += count(r, c + 1, 0);
    if (way != 0) total += count(r + 1, c, 2);
    return total;
}

int main(void) {
    scanf("%d", &n);
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++) scanf("%d", &wall[r][c]);
    printf("%d\n", count(1, 2, 0));
    return 0;
}
