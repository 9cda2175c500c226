#include <stdio.h>
#include <stdlib.h>

static int between(int low, int high) { return low + rand() % (high - low + 1); }

int main(int count, char **words) {
    srand(count > 1 ? atoi(words[1]) : 0);
    int n = between(6, 12);
    printf("%d\n", n);
    for (int child = 2; child <= n; child++) {
        int parent = between(1, child - 1);
        rand() % 2 ? printf("%d %d\n", parent, child) : printf("%d %d\n", child, parent);
    }
    return 0;
}
