// The tracer, which records what a validator reads.
//
// `trace` and `measure` are given a valid input. `replay` is given tokens as `trace` prints them. They
// are handed to the read calls that they came from, round and round if there are too few, and a number is
// moved into its bounds. So counts and lists stay in step, whatever was done to either.
//
// `measure` prints only a summary. The others print one record a line:
//   t CALL TEXT            a token              j CALL TEXT      one with no space before it
//   b CALL LOW HIGH NAME   a read call's bounds      p CALL PATTERN   a read call's pattern
//   n                      the end of a line    e                it asked whether the input ends
//   !                      a check has failed   .                the end
#pragma once
#include <cctype>
#include <cstdlib>
#include <map>
#include <tuple>

#include "driver.h"
#include "summary.h"

namespace grid_judge {

// The tokens to replay, indexed so that each read call can find its next one.
class Tape {
    struct Token {
        int call;
        string text;
    };
    vector<Token> tokens;
    // The index of each line's first token, and at the end the number of tokens.
    vector<int> line_starts;
    // For each read call: the lines that start with it, and the index of its first token.
    std::map<int, vector<int>> lines_of;
    std::map<int, int> first_of;
    int line = -1, next = 0;
    std::pair<int, int> marked;

  public:
    void load(const string &text) {
        bool starts_line = true;
        for (size_t at = 0, end; (end = text.find('\n', at)) != string::npos; at = end + 1) {
            if (text[at] != 'n') {
                const int call = std::atoi(&text[at + 2]);
                const size_t start = text.find(' ', at + 2) + 1;
                if (starts_line) {
                    lines_of[call].push_back(line_starts.size());
                    line_starts.push_back(tokens.size());
                }
                first_of.insert({call, int(tokens.size())});
                tokens.push_back({call, text.substr(start, end - start)});
            }
            starts_line = text[at] == 'n';
        }
        line_starts.push_back(tokens.size());
    }

    // The next token for a read call: from the current line if it has one, or else the call's first on the tape.
    string take(int call, bool starts_line) {
        const vector<int> &lines = lines_of[call];
        if (starts_line && !lines.empty()) {
            const auto later = std::upper_bound(lines.begin(), lines.end(), line);
            line = later == lines.end() ? lines[0] : *later;
            next = line_starts[line];
        }

        if (line >= 0) {
            const int start = line_starts[line], length = line_starts[line + 1] - start;
            for (int step = 0; step < length; step++) {
                const int index = start + (next - start + step) % length;
                if (tokens[index].call != call) continue;
                next = index + 1;
                return tokens[index].text;
            }
        }
        return first_of.count(call) ? tokens[first_of[call]].text : "0";
    }

    void mark() { marked = {line, next}; }
    void rewind() { std::tie(line, next) = marked; }

    bool has_tokens_of(int call) const { return first_of.count(call); }
    bool ends_line() const { return line < 0 || next >= line_starts[line + 1]; }
    bool ends() const { return line + 2 >= int(line_starts.size()) && ends_line(); }
};

class Tracer : public Reader {
    // A replay of a smaller input never needs this many more bytes than its tape has.
    static constexpr size_t SPARE_BYTES = 1 << 16;

    const bool is_replay, is_quiet;
    const string input;
    Tape tape;
    Summary summary;
    string records;
    std::map<int, string> patterns;
    std::map<int, std::pair<Number, Number>> bounds;

    struct Position {
        size_t cursor = 0;
        bool starts_line = true, has_space = false;
        // The read call of the last token.
        int last_call = -1;
    } position, marked;
    size_t marked_records = 0;

    string take(int call, const char *ends) {
        if (is_replay) return tape.take(call, position.starts_line);
        const size_t start = position.cursor;
        check(start < input.size());
        position.cursor = *ends ? std::min(input.find_first_of(ends, start), input.size()) : start + 1;
        return input.substr(start, position.cursor - start);
    }

    bool is_after_token() const { return !position.starts_line && !position.has_space; }

    void put(int call, const string &token) {
        if (!is_quiet) records += (is_after_token() ? "j " : "t ") + to_string(call) + " " + token + "\n";
        position = {position.cursor, false, false, call};
        check(!is_replay || records.size() < 8 * input.size() + SPARE_BYTES);
    }

  public:
    Tracer(const string &mode, const string &input) : is_replay(mode == "replay"), is_quiet(mode == "measure"), input(input) {
        if (is_replay) tape.load(input);
    }

    string serve(void (*validate)()) {
        try {
            validate();
        } catch (Stop) {
            return "!\n";
        }
        return (is_quiet ? summary.lines() : records) + ".\n";
    }

    Number number(int call, Number low, Number high, const char *name) override {
        check(low <= high);
        const Number value = std::max(low, std::min(high, std::atoll(take(call, " \n").c_str())));
        const auto known = bounds.find(call);
        if (!is_quiet && (known == bounds.end() || known->second != std::make_pair(low, high))) {
            bounds[call] = {low, high};
            const string label = name;
            records += "b " + to_string(call) + " " + to_string(low) + " " + to_string(high);
            records += " " + label.substr(0, label.find('\n')) + "\n";
        }
        summary.add(call, value, high);
        put(call, to_string(value));
        return value;
    }

    string text(int call, const char *ends, const char *pattern) override {
        const string token = take(call, ends);
        string &known = patterns[call];
        if (known != pattern && (known = pattern).find('\n') == string::npos) {
            records += "p " + to_string(call) + " " + known + "\n";
        }
        summary.add_text(call, token, 0);
        put(call, token);
        return token;
    }

    void space() override {
        position.cursor++;
        position.has_space = true;
    }

    void line_end() override {
        position.cursor++;
        if (!is_quiet) records += "n\n";
        position.starts_line = true;
    }

    void skip_blanks() override {
        while (std::isspace(static_cast<unsigned char>(peek()))) peek() == '\n' ? line_end() : space();
    }

    bool is_at_end() override {
        if (!is_quiet) records += "e\n";
        return is_replay ? tape.ends() : position.cursor >= input.size();
    }

    char peek() override {
        if (!is_replay) return position.cursor < input.size() ? input[position.cursor] : END_OF_INPUT;
        if (is_after_token()) return tape.ends_line() ? '\n' : ' ';
        return position.starts_line && tape.ends() ? END_OF_INPUT : START_OF_A_TOKEN;
    }

    // A space separates tokens if it follows another read call's token. Otherwise it is a letter, as in a board's row.
    bool has_letter_for(int call) override {
        if (is_replay) return tape.has_tokens_of(call);
        if (peek() == ' ') return position.starts_line || position.last_call == call;
        return peek() != '\n' && position.cursor < input.size();
    }

    void mark() override {
        marked = position;
        marked_records = records.size();
        tape.mark();
    }

    void rewind() override {
        position = marked;
        records.resize(marked_records);
        tape.rewind();
    }

    void check(bool holds) override {
        if (!holds) throw Stop{};
    }
};

} // namespace grid_judge
