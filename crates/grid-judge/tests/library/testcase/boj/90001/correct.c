#include <stdio.h>

long long sums[5001];

int main(void) {
    int n, queries, left, right, value;
    scanf("%d %d", &n, &queries);
    for (int i = 1; i <= n; i++) scanf("%d", &value), sums[i] = sums[i - 1] + value;
    while (queries--) {
        scanf("%d %d", &left, &right);
        printf("%lld\n", (long long)(sums[right] - sums[left - 1]));
    }
    return 0;
}
