#include "testlib.h"

int main(int count, char **words) {
    registerValidation(count, words);
    const int n = inf.readInt(1, 500, "N");
    inf.readEoln();
    for (int i = 1; i <= n; i++) {
        ensuref(inf.readInt(1, 1000000, "i") == i, "numbered in order");
        inf.readSpace();
        const int a = inf.readInt(1, 1000, "a");
        inf.readSpace();
        const int b = inf.readInt(1, 1000, "b");
        inf.readEoln();
        ensuref((a + b) % 2 == 1, "an odd sum");
    }
    inf.readEof();
}
