#include <stdio.h>
#include <stdlib.h>

int main(int count, char **words) {
    srand(count > 1 ? atoi(words[1]) : 0);
    int n = 4 + rand() % 6;
    printf("%d\n", n);
    for (int i = 1; i <= n; i++) {
        int a = 1 + rand() % 50;
        printf("%d %d %d\n", i, a, 1 + a % 2 + 2 * (rand() % 25));
    }
    return 0;
}
