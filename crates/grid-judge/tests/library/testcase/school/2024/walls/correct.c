#include <stdio.h>

int main(void) {
    char row[301];
    int rows, cols, pairs = 0;
    scanf("%d %d", &rows, &cols);
    while (rows--) {
        scanf("%s", row);
        for (int col = 1; col < cols; col++) pairs += row[col - 1] == '#' && row[col] == '#';
    }
    printf("%d\n", pairs);
    return 0;
}
