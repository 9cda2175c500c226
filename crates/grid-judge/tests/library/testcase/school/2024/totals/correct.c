#include <stdio.h>

int tests, n, value, total;

int main(void) {
    scanf("%d", &tests);
    while (tests--) {
        scanf("%d", &n);
        total = 0;
        for (int i = 0; i < n; i++) {
            scanf("%d", &value);
            total += value;
        }
        printf("%d\n", total);
    }
}
