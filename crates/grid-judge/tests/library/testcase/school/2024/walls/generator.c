#include <stdio.h>
#include <stdlib.h>

static int between(int low, int high) { return low + rand() % (high - low + 1); }

int main(int count, char **words) {
    srand(count > 1 ? atoi(words[1]) : 0);
    int rows = between(4, 8), cols = between(4, 8), start = between(0, rows * cols - 1);
    printf("%d %d\n", rows, cols);
    for (int cell = 0; cell < rows * cols; cell++) {
        putchar(cell == start ? 'S' : rand() % 3 ? '.' : '#');
        if (cell % cols == cols - 1) putchar('\n');
    }
    return 0;
}
