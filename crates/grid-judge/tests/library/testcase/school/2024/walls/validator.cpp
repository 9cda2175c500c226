#include "testlib.h"

int main(int count, char **words) {
    registerValidation(count, words);
    const int rows = inf.readInt(1, 300, "R");
    inf.readSpace();
    const int cols = inf.readInt(1, 300, "C");
    inf.readEoln();
    ensuref(rows * cols <= 10000, "R C <= 10000");
    int starts = 0;
    for (int row = 0; row < rows; row++) {
        const std::string cells = inf.readToken("[.#S]+", "row");
        inf.readEoln();
        ensuref(int(cells.size()) == cols, "C cells");
        for (char cell : cells) starts += cell == 'S';
    }
    ensuref(starts == 1, "one start");
    inf.readEof();
}
