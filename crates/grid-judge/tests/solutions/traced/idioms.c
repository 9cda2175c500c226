/* On the input "3 / 4 1 2", a comment gives its line's count, and then values that it assigns. */
#include <stdio.h>

typedef struct { int size; double mean; } Summary;
int items[9];

int main(void) {
    int n, i;
    char letter = 'a', *name = "x";  // 1 letter='a'
    Summary summary = {0, 0};
    scanf("%d", &n);  // 1 n=3
    for (i = 0; i < n; i++) {  // 3 i=0,1,2
        scanf("%d", &items[i]);  // 3 items[1]=1
        summary.mean += items[i] / 2.0;  // 3 summary.mean=2,2.5,3.5
    }
    printf("%c\n", letter);  // 1 printed=a
    puts(name);  // 1 printed=x
    return 0;
}
