// Stands before a testlib validator, and takes the place of its `inf`. The validator then tells what
// it reads, and within which bounds. A site is one place in its source that reads.
//
// The first line of stdin is: trace|replay MOST_TOKENS MOST_BYTES LAST_SITE
//
// With `trace`, the rest is a valid input. With `replay`, it is tokens as this prints them. They are
// handed to the sites that they came from, round and round if there are too few, and a number is
// moved into its bounds. So counts and lists stay in step, whatever was done to either.
//
// It prints one record a line, and ends after the line on which LAST_SITE first reads:
//   t SITE TEXT            a token            j SITE TEXT          one with no space before it
//   b SITE LOW HIGH NAME   a site's bounds    p SITE PATTERN       a site's pattern
//   n                      the end of a line  !                    a check has failed
//   ~                      it grew too large  .                    the end
#include "testlib.h"

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace grid_judge {

using std::string;
using std::vector;

constexpr int MOST_SITES = 4096;

// A name or a pattern, however the validator gives it.
struct Label {
    string text;
    Label(const char *text = "") : text(text) {}
    Label(const string &text) : text(text) {}
    template <class Pattern> Label(const Pattern &given, decltype(&Pattern::src) = nullptr) : text(given.src()) {}
};

// The tokens to replay.
class Tape {
    struct Token {
        int site;
        size_t start, length;
    };
    vector<Token> tokens;
    // Each line's first token, and then the number of tokens.
    vector<int> line_starts;
    // By site: the lines that start with it, and its first token plus one.
    vector<int> lines_of[MOST_SITES];
    int first_of[MOST_SITES] = {};
    int line = -1, next = 0;

  public:
    void load(const string &text) {
        bool starts_line = true;
        for (size_t at = 0, end; (end = text.find('\n', at)) != string::npos; at = end + 1) {
            if (text[at] != 'n') {
                const int site = std::atoi(&text[at + 2]);
                const size_t start = text.find(' ', at + 2) + 1;
                if (starts_line) {
                    lines_of[site].push_back(line_starts.size());
                    line_starts.push_back(tokens.size());
                }
                tokens.push_back({site, start, end - start});
                if (!first_of[site]) first_of[site] = tokens.size();
            }
            starts_line = text[at] == 'n';
        }
        line_starts.push_back(tokens.size());
    }

    string take(const string &text, int site, bool starts_line) {
        const vector<int> &lines = lines_of[site];
        if (starts_line && !lines.empty()) {
            const auto later = std::upper_bound(lines.begin(), lines.end(), line);
            line = later == lines.end() ? lines[0] : *later;
            next = line_starts[line];
        }

        int found = first_of[site] - 1;
        if (line >= 0) {
            const int start = line_starts[line], length = line_starts[line + 1] - start;
            for (int step = 0; step < length; step++) {
                const int index = start + (next - start + step) % length;
                if (tokens[index].site != site) continue;
                found = index;
                next = index + 1;
                break;
            }
        }
        return found < 0 ? "0" : text.substr(tokens[found].start, tokens[found].length);
    }

    bool ends_line() const { return line < 0 || next >= line_starts[line + 1]; }
    bool ends() const { return line + 2 >= int(line_starts.size()) && ends_line(); }
};

class Driver {
    string text, out, described[MOST_SITES];
    long long lows[MOST_SITES] = {}, highs[MOST_SITES] = {};
    Tape tape;
    size_t cursor = 0;
    long long tokens_left = 0, bytes_left = 0;
    int site = 0, last_site = -1;
    bool is_replay = false, starts_line = true, has_space = false, has_met_last = false, has_failed = false;

    [[noreturn]] void finish(const char *record) {
        out += record;
        std::fwrite(out.data(), 1, out.size(), stdout);
        std::fflush(stdout);
        std::_Exit(0);
    }

    // The next token, up to any of the `ends`; or one character if there are none.
    string take(const char *ends) {
        if (starts_line && has_met_last) finish(".\n");
        if (is_replay) return tape.take(text, site, starts_line);

        const size_t start = std::min(cursor, text.size());
        cursor = *ends ? std::min(text.find_first_of(ends, start), text.size()) : start + 1;
        return text.substr(start, cursor - start);
    }

    void put(const string &token) {
        out += has_space || starts_line ? "t " : "j ";
        out.append(std::to_string(site)).append(1, ' ').append(token).append(1, '\n');
        starts_line = has_space = has_failed = false;
        has_met_last |= site == last_site;
        bytes_left -= token.size() + 1;
        if (--tokens_left < 0 || bytes_left < 0) finish("~\n");
    }

    string read_text(const char *ends, const Label &form) {
        const string token = take(ends);
        if (described[site] != form.text && form.text.find('\n') == string::npos) {
            described[site] = form.text;
            out += "p " + std::to_string(site) + " " + form.text + "\n";
        }
        put(token);
        return token;
    }

    template <class Value, class Read> vector<Value> read_many(int count, Read read) {
        vector<Value> values;
        for (int index = 0; index < count; index++) {
            if (index > 0) readSpace();
            values.push_back(read());
        }
        return values;
    }

  public:
    ~Driver() { finish(".\n"); }

    void start() {
        char mode[8] = "";
        if (std::scanf("%7s %lld %lld %d", mode, &tokens_left, &bytes_left, &last_site) != 4) std::_Exit(1);
        std::getchar();
        is_replay = string(mode) == "replay";

        char block[1 << 16];
        for (size_t count; (count = std::fread(block, 1, sizeof block, stdin)) > 0;) text.append(block, count);
        if (is_replay) tape.load(text);
    }

    Driver &at(int number) {
        site = number % MOST_SITES;
        return *this;
    }

    // The real validator has the last word, so a failure is only told.
    template <class... Message> void grid_judge_check(bool holds, const Message &...) {
        if (!holds && !has_failed) out += "!\n";
        has_failed |= !holds;
    }

    long long readLong(long long low = LLONG_MIN, long long high = LLONG_MAX, const Label &name = {}) {
        const long long value = std::max(low, std::min(high, std::atoll(take(" \n").c_str())));
        if (described[site].empty() || low != lows[site] || high != highs[site]) {
            described[site] = "b";
            lows[site] = low;
            highs[site] = high;
            out += "b " + std::to_string(site) + " " + std::to_string(low) + " " + std::to_string(high);
            out += " " + name.text.substr(0, name.text.find('\n')) + "\n";
        }
        put(std::to_string(value));
        grid_judge_check(low <= high);
        return value;
    }
    int readInt(int low = INT_MIN, int high = INT_MAX, const Label &name = {}) { return readLong(low, high, name); }
    template <class... Rest> int readInteger(const Rest &...rest) { return readInt(rest...); }

    vector<long long> readLongs(int count, long long low = LLONG_MIN, long long high = LLONG_MAX, const Label &name = {}, int = 1) {
        return read_many<long long>(count, [&] { return readLong(low, high, name); });
    }
    vector<int> readInts(int count, int low = INT_MIN, int high = INT_MAX, const Label &name = {}, int = 1) {
        return read_many<int>(count, [&] { return readInt(low, high, name); });
    }

    string readToken(const Label &form = {}, const Label & = {}) { return read_text(" \n", form); }
    string readWord(const Label &form = {}, const Label & = {}) { return read_text(" \n", form); }
    vector<string> readTokens(int count, const Label &form = {}, const Label & = {}, int = 1) {
        return read_many<string>(count, [&] { return readToken(form); });
    }
    string readLine(const Label &form = {}, const Label & = {}) {
        const string line = read_text("\n", form);
        readEoln();
        return line;
    }
    string readString(const Label &form = {}, const Label & = {}) { return readLine(form); }
    char readChar(char = 0) { return read_text("", {})[0]; }

    template <class... Rest> double readDouble(const Rest &...) { return std::atof(readToken().c_str()); }
    template <class... Rest> double readReal(const Rest &...) { return readDouble(); }
    template <class... Rest> double readStrictDouble(const Rest &...) { return readDouble(); }

    char readSpace() {
        cursor++;
        has_space = true;
        return ' ';
    }
    void readEoln() {
        cursor++;
        out += "n\n";
        starts_line = true;
        if (--bytes_left < 0) finish("~\n");
    }
    void readEof() { finish(".\n"); }

    bool eof() const { return is_replay ? tape.ends() : cursor >= text.size(); }
    bool seekEof() const { return eof(); }
    bool seekEoln() const { return is_replay ? tape.ends_line() : eof() || text[cursor] == '\n'; }
};

static Driver driver;

template <class... Message> void grid_judge_check(bool holds, const Message &...) { driver.grid_judge_check(holds); }

} // namespace grid_judge

using grid_judge::grid_judge_check;

#undef ensure
#define ensure(...) grid_judge_check(bool(__VA_ARGS__))
#define ensuref grid_judge_check
#define inf (grid_judge::driver.at(__COUNTER__))
#define registerValidation(...) grid_judge::driver.start()
