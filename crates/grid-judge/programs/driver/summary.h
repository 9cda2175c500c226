// A summary of what each read call has read of an input, a line each: s CALL READS LEAST MOST HIGHEST_BOUND
// For a read call that reads texts, each character counts as one read.
#pragma once
#include <algorithm>
#include <climits>
#include <string>
#include <vector>

namespace grid_judge {

using std::string;
using std::to_string;
using std::vector;
using Number = long long;

// Thrown through the validator, to end one pass of it.
struct Stop {};

class Summary {
    struct Range {
        Number reads = 0, least = LLONG_MAX, most = LLONG_MIN, high = LLONG_MIN;
    };
    vector<Range> by_call;

  public:
    void add(int call, Number value, Number high) {
        if (call >= int(by_call.size())) by_call.resize(call + 1);
        Range &range = by_call[call];
        range = {range.reads + 1, std::min(range.least, value), std::max(range.most, value), std::max(range.high, high)};
    }

    void add_text(int call, const string &text, Number longest) {
        add(call + 1, text.size(), longest);
        for (const unsigned char character : text) add(call, character, 0);
    }

    string lines() const {
        string lines;
        for (size_t call = 0; call < by_call.size(); call++) {
            const Range &range = by_call[call];
            if (range.reads == 0) continue;
            lines += "s " + to_string(call);
            for (const Number number : {range.reads, range.least, range.most, range.high}) lines += " " + to_string(number);
            lines += "\n";
        }
        return lines;
    }
};

} // namespace grid_judge
