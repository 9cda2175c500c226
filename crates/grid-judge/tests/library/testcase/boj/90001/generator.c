#include <stdio.h>
#include <stdlib.h>

static int between(int low, int high) { return low + rand() % (high - low + 1); }

int main(int count, char **words) {
    srand(count > 1 ? atoi(words[1]) : 0);
    int n = between(5, 12), queries = between(4, 9);
    printf("%d %d\n", n, queries);
    for (int i = 1; i <= n; i++) printf("%d%c", between(1, 100), i < n ? ' ' : '\n');
    while (queries--) {
        int left = between(1, n);
        printf("%d %d\n", left, between(left, n));
    }
    return 0;
}
