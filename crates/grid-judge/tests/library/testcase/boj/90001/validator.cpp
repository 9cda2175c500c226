#include "testlib.h"

int main(int count, char **words) {
    registerValidation(count, words);
    const int n = inf.readInt(1, 5000, "N");
    inf.readSpace();
    const int queries = inf.readInt(1, 3000, "Q");
    inf.readEoln();
    for (int i = 0; i < n; i++) {
        if (i > 0) inf.readSpace();
        inf.readInt(1, 1000000, "a");
    }
    inf.readEoln();
    for (int i = 0; i < queries; i++) {
        const int left = inf.readInt(1, n, "l");
        inf.readSpace();
        ensuref(left <= inf.readInt(1, n, "r"), "l <= r");
        inf.readEoln();
    }
    inf.readEof();
}
