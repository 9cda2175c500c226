#include <stdio.h>

int degree[4001];

int main(void) {
    int n, vertex, most = 0;
    scanf("%d", &n);
    while (scanf("%d", &vertex) == 1)
        if (++degree[vertex] > most) most = degree[vertex];
    printf("%d\n", most);
    return 0;
}
