// This header is included before a testlib validator's source, and takes the place of testlib's `inf`. The validator
// then asks the driver for each token, and so reveals the token's bounds.
//
// A read call is one use of `inf` in the validator's source. Read calls have even numbers. The odd number after one
// that reads a text stands for that text's length.
#include "testlib.h"

#include <climits>
#include <cmath>
#include <cstdlib>
#include <string>
#include <vector>

#include "driver.h"

namespace grid_judge {

// A name or a pattern, however the validator gives it.
struct Label {
    const char *text;
    Label(const char *text = "") : text(text) {}
    Label(const std::string &text) : text(text.c_str()) {}
    template <class Pattern> Label(const Pattern &given, decltype(&Pattern::src) = nullptr) {
        static std::string source;
        text = (source = given.src()).c_str();
    }
};

// Takes the place of `ensure` and `ensuref`. The message is not needed, since no user sees a refused draw.
template <class... Message> void grid_judge_check(bool holds, const Message &...) { reader().check(holds); }

// What `inf` stands for at one read call. Patterns are not checked, since the real validator sees every input later.
struct Stream {
    int call;

    long long readLong(long long low = LLONG_MIN, long long high = LLONG_MAX, Label name = {}) {
        return reader().number(call, low, high, name.text);
    }
    long long readUnsignedLong(unsigned long long low = 0, unsigned long long high = LLONG_MAX, Label name = {}) {
        return readLong(low, high > LLONG_MAX ? LLONG_MAX : high, name);
    }
    int readInt(int low = INT_MIN, int high = INT_MAX, Label name = {}) { return readLong(low, high, name); }
    template <class... Rest> int readInteger(const Rest &...rest) { return readInt(rest...); }

    std::vector<long long> readLongs(int count, long long low = LLONG_MIN, long long high = LLONG_MAX, Label name = {}, int = 1) {
        return read_many<long long>(count, [&] { return readLong(low, high, name); });
    }
    std::vector<int> readInts(int count, int low = INT_MIN, int high = INT_MAX, Label name = {}, int = 1) {
        return read_many<int>(count, [&] { return readInt(low, high, name); });
    }

    std::string readToken(Label form = {}, Label = {}) { return reader().text(call, " \n", form.text); }
    std::string readWord(Label form = {}, Label = {}) { return readToken(form); }
    template <class... Rest> std::vector<std::string> readTokens(int count, Label form = {}, const Rest &...) {
        return read_many<std::string>(count, [&] { return readToken(form); });
    }
    std::string readLine(Label form = {}, Label = {}) {
        const std::string line = reader().text(call, "\n", form.text);
        readEoln();
        return line;
    }
    std::string readString(Label form = {}, Label = {}) { return readLine(form); }

    char curChar() { return reader().peek(); }
    char nextChar() { return readChar(); }
    void unreadChar(char) { reader().rewind(); }
    char readChar() {
        reader().mark();
        if (reader().has_letter_for(call)) return reader().text(call, "", "")[0];
        const char next = reader().separator();
        return next == ' ' || next == '\n' ? readChar(next) : next;
    }
    char readChar(char expected) {
        if (expected == ' ') return readSpace();
        if (expected == '\n') return readEoln(), expected;
        return reader().text(call, "", "")[0];
    }

    // A real number is drawn as a text, so its bounds are a check that makes the driver draw it again.
    double readDouble(double low = -HUGE_VAL, double high = HUGE_VAL, Label = {}) {
        return readStrictDouble(low, high, 0, INT_MAX);
    }
    double readStrictDouble(double low, double high, int least_decimals, int most_decimals, Label = {}) {
        const std::string token = readToken();
        const size_t point = token.find('.');
        const int decimals = point == std::string::npos ? 0 : token.size() - point - 1;
        const double value = std::atof(token.c_str());
        reader().check(low <= value && value <= high && least_decimals <= decimals && decimals <= most_decimals);
        return value;
    }
    template <class... Rest> double readReal(const Rest &...rest) { return readDouble(rest...); }
    template <class... Rest> double readStrictReal(const Rest &...rest) { return readStrictDouble(rest...); }

    char readSpace() { return reader().space(), ' '; }
    void readEoln() { reader().line_end(); }
    void readEof() {}
    void setTestCase(int) {}

    void skipBlanks() { reader().skip_blanks(); }
    bool eof() { return reader().is_at_end(); }
    bool seekEof() { return skipBlanks(), eof(); }

    // As in testlib, these two also read the line break that they find.
    bool eoln() {
        const bool is_at_line_end = curChar() == '\n';
        if (is_at_line_end) readEoln();
        return is_at_line_end;
    }
    bool seekEoln() {
        while (curChar() == ' ') readSpace();
        return eoln();
    }

    template <class... Message> void grid_judge_check(bool holds, const Message &...) { reader().check(holds); }

    template <class Value, class Read> std::vector<Value> read_many(int count, Read read) {
        std::vector<Value> values;
        for (int index = 0; index < count; index++) {
            if (index > 0) readSpace();
            values.push_back(read());
        }
        return values;
    }
};

template <class Status> void run_main(Status (*main)()) { main(); }
template <class Status, class Words> void run_main(Status (*main)(int, Words)) { main(0, nullptr); }

} // namespace grid_judge

using grid_judge::grid_judge_check;

#undef ensure
#define ensure(...) grid_judge_check(bool(__VA_ARGS__))
#define ensuref grid_judge_check
#define quitf(...) grid_judge_check(false)
#define inf (grid_judge::Stream{2 * __COUNTER__})
#define registerValidation(...) grid_judge::serve([] { grid_judge::run_main(main); })
