// Telling what a validator reads.
//
// `trace` and `measure` are given a valid input. `replay` is given tokens as `trace` prints them. They
// are handed to the sites that they came from, round and round if there are too few, and a number is
// moved into its bounds. So counts and lists stay in step, whatever was done to either.
//
// `measure` prints only a summary. The others print one record a line:
//   t SITE TEXT            a token              j SITE TEXT      one with no space before it
//   b SITE LOW HIGH NAME   a site's bounds      p SITE PATTERN   a site's pattern
//   n                      the end of a line    e                it asked whether the input ends
//   !                      a check has failed   .                the end
#pragma once
#include <cstdlib>
#include <map>

#include "driver.h"
#include "summary.h"

namespace grid_judge {

// The tokens to replay.
class Tape {
    struct Token {
        int site;
        string text;
    };
    vector<Token> tokens;
    // Each line's first token, and then the number of tokens.
    vector<int> line_starts;
    // By site: the lines that start with it, and its first token.
    std::map<int, vector<int>> lines_of;
    std::map<int, int> first_of;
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
                first_of.insert({site, int(tokens.size())});
                tokens.push_back({site, text.substr(start, end - start)});
            }
            starts_line = text[at] == 'n';
        }
        line_starts.push_back(tokens.size());
    }

    string take(int site, bool starts_line) {
        const vector<int> &lines = lines_of[site];
        if (starts_line && !lines.empty()) {
            const auto later = std::upper_bound(lines.begin(), lines.end(), line);
            line = later == lines.end() ? lines[0] : *later;
            next = line_starts[line];
        }

        if (line >= 0) {
            const int start = line_starts[line], length = line_starts[line + 1] - start;
            for (int step = 0; step < length; step++) {
                const int index = start + (next - start + step) % length;
                if (tokens[index].site != site) continue;
                next = index + 1;
                return tokens[index].text;
            }
        }
        return first_of.count(site) ? tokens[first_of[site]].text : "0";
    }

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
    size_t cursor = 0;
    bool starts_line = true, has_space = false;

    string take(int site, const char *ends) {
        if (is_replay) return tape.take(site, starts_line);
        check(cursor < input.size());
        const size_t start = cursor;
        cursor = *ends ? std::min(input.find_first_of(ends, start), input.size()) : start + 1;
        return input.substr(start, cursor - start);
    }

    void put(int site, const string &token) {
        if (!is_quiet) records += (has_space || starts_line ? "t " : "j ") + to_string(site) + " " + token + "\n";
        starts_line = has_space = false;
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

    Number number(int site, Number low, Number high, const char *name) override {
        check(low <= high);
        const Number value = std::max(low, std::min(high, std::atoll(take(site, " \n").c_str())));
        const auto known = bounds.find(site);
        if (!is_quiet && (known == bounds.end() || known->second != std::make_pair(low, high))) {
            bounds[site] = {low, high};
            const string label = name;
            records += "b " + to_string(site) + " " + to_string(low) + " " + to_string(high);
            records += " " + label.substr(0, label.find('\n')) + "\n";
        }
        summary.add(site, value, high);
        put(site, to_string(value));
        return value;
    }

    string text(int site, const char *ends, const char *pattern) override {
        const string token = take(site, ends);
        string &known = patterns[site];
        if (known != pattern && (known = pattern).find('\n') == string::npos) {
            records += "p " + to_string(site) + " " + known + "\n";
        }
        summary.add_text(site, token, 0);
        put(site, token);
        return token;
    }

    void space() override {
        cursor++;
        has_space = true;
    }

    void line_end() override {
        cursor++;
        if (!is_quiet) records += "n\n";
        starts_line = true;
    }

    bool is_at_end() override {
        if (!is_quiet) records += "e\n";
        return is_replay ? tape.ends() : cursor >= input.size();
    }

    bool is_at_line_end() override { return is_replay ? tape.ends_line() : cursor >= input.size() || input[cursor] == '\n'; }

    void check(bool holds) override {
        if (!holds) throw Stop{};
    }
};

} // namespace grid_judge
