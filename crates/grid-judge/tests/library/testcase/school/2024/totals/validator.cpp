#include "testlib.h"

int main(int argc, char *argv[]) {
    registerValidation(argc, argv);
    int tests = inf.readInt(1, 10, "T");
    inf.readEoln();
    while (tests--) {
        int n = inf.readInt(1, 20, "N");
        inf.readEoln();
        for (int i = 0; i < n; i++) {
            if (i > 0) inf.readSpace();
            inf.readInt(1, 9, "a");
        }
        inf.readEoln();
    }
    inf.readEof();
}
