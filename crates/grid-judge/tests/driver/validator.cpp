// Uses every call of testlib that the driver replaces. tests/all/maker/driver.rs builds it.
#include "testlib.h"

// Reads one space or more, by reading one character too many and putting it back.
static void read_spaces() {
    inf.readSpace();
    char next;
    do next = inf.readChar();
    while (next == ' ');
    inf.unreadChar(next);
}

// Reads the white space between two numbers with no call but `readChar` and `unreadChar`.
static void read_separator() {
    int blanks = 0;
    char next;
    while ((next = inf.readChar()) == ' ' || next == '\n') blanks++;
    inf.unreadChar(next);
    ensuref(blanks > 0, "a separator");
}

int main(int argc, char *argv[]) {
    registerValidation(argc, argv);
    setTestCase(1);
    const int n = inf.readInt(1, 300, "N");
    inf.readEoln();
    inf.readInts(n, 1, 9, "a");
    inf.readEoln();
    inf.readLongs(2, -5000000000LL, 5000000000LL, "b");
    inf.readEoln();

    const long long low = inf.readLong(1LL, 50LL, "low");
    read_spaces();
    const int high = inf.readInteger(1, 50, "high");
    read_separator();
    inf.readUnsignedLong(0ULL, 7ULL, "c");
    inf.readEoln();
    ensure(low <= high);

    inf.readToken("[a-c]{1,5}", "token");
    inf.readChar(' ');
    inf.readWord("yes|no", "word");
    inf.readSpace();
    while (inf.curChar() == ' ') inf.readSpace();
    inf.readTokens(2, "[xy]{2}", "pair");
    inf.readChar('\n');
    inf.readLine("[d-f]{1,4}", "line");
    inf.readString("[g-i]{1,4}", "string");

    const char sign = inf.nextChar();
    if (sign != '+' && sign != '-') quitf(_fail, "a sign");
    inf.readChar(':');
    inf.readInt(1, 9, "d");
    inf.readEoln();

    const double limit = inf.readDouble(0.0, 10.0, "limit");
    inf.readSpace();
    inf.readReal(0.0, limit, "x");
    inf.readSpace();
    inf.readStrictDouble(0.0, limit, 1, 1, "y");
    inf.readSpace();
    inf.readStrictReal(0.0, 1.0, 2, 2, "z");
    inf.readEoln();

    // Two lists that end with their lines.
    inf.readInt(1, 9, "e");
    while (!inf.eoln()) {
        inf.readSpace();
        inf.readInt(1, 9, "e");
    }
    do inf.readInt(1, 9, "f");
    while (!inf.seekEoln());

    inf.readInt(1, 9, "g");
    inf.skipBlanks();
    inf.readInt(1, 9, "h");
    inf.skipBlanks();
    inf.readInt(1, 9, "i");
    inf.ensuref(inf.seekEof() && inf.eof(), "the end");
    inf.readEof();
}
