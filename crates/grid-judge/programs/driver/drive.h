// Stands before a testlib validator, and takes the place of its `inf`. The validator then asks us for
// each token, and tells its bounds. A site is one place in its source that reads. Sites are even: the
// odd number after a text's site stands for that text's length.
#include "testlib.h"

#include <climits>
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

// The real validator has the last word, so a pattern is not checked here.
template <class... Message> void grid_judge_check(bool holds, const Message &...) { reader().check(holds); }

struct Stream {
    int site;

    long long readLong(long long low = LLONG_MIN, long long high = LLONG_MAX, Label name = {}) {
        return reader().number(site, low, high, name.text);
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

    std::string readToken(Label form = {}, Label = {}) { return reader().text(site, " \n", form.text); }
    std::string readWord(Label form = {}, Label = {}) { return readToken(form); }
    template <class... Rest> std::vector<std::string> readTokens(int count, Label form = {}, const Rest &...) {
        return read_many<std::string>(count, [&] { return readToken(form); });
    }
    std::string readLine(Label form = {}, Label = {}) {
        const std::string line = reader().text(site, "\n", form.text);
        readEoln();
        return line;
    }
    std::string readString(Label form = {}, Label = {}) { return readLine(form); }
    char readChar(char = 0) { return reader().text(site, "", "")[0]; }

    template <class... Rest> double readDouble(const Rest &...) { return std::atof(readToken().c_str()); }
    template <class... Rest> double readReal(const Rest &...) { return readDouble(); }
    template <class... Rest> double readStrictDouble(const Rest &...) { return readDouble(); }

    char readSpace() { return reader().space(), ' '; }
    void readEoln() { reader().line_end(); }
    void readEof() {}
    void setTestCase(int) {}

    bool eof() { return reader().is_at_end(); }
    bool seekEof() { return eof(); }
    bool seekEoln() { return reader().is_at_line_end(); }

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

template <class Status> void call(Status (*main)()) { main(); }
template <class Status, class Words> void call(Status (*main)(int, Words)) { main(0, nullptr); }

} // namespace grid_judge

using grid_judge::grid_judge_check;

#undef ensure
#define ensure(...) grid_judge_check(bool(__VA_ARGS__))
#define ensuref grid_judge_check
#define quitf(...) grid_judge_check(false)
#define inf (grid_judge::Stream{2 * __COUNTER__})
#define registerValidation(...) grid_judge::serve([] { grid_judge::call(main); })
