#include "testlib.h"

static int above[4001];

static int root(int vertex) { return above[vertex] == vertex ? vertex : root(above[vertex]); }

int main(int count, char **words) {
    registerValidation(count, words);
    const int n = inf.readInt(2, 4000, "N");
    inf.readEoln();
    for (int i = 1; i <= n; i++) above[i] = i;
    for (int i = 1; i < n; i++) {
        const int from = root(inf.readInt(1, n, "u"));
        inf.readSpace();
        const int to = root(inf.readInt(1, n, "v"));
        inf.readEoln();
        ensuref(from != to, "no cycle");
        above[to] = from;
    }
    inf.readEof();
}
