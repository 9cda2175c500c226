// What each site of an input has read, a line each: s SITE READS LEAST MOST HIGHEST_BOUND
// The reads of a text's site are its characters.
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
    vector<Range> by_site;

  public:
    void add(int site, Number value, Number high) {
        if (site >= int(by_site.size())) by_site.resize(site + 1);
        Range &range = by_site[site];
        range = {range.reads + 1, std::min(range.least, value), std::max(range.most, value), std::max(range.high, high)};
    }

    void add_text(int site, const string &text, Number longest) {
        add(site + 1, text.size(), longest);
        for (const unsigned char character : text) add(site, character, 0);
    }

    string lines() const {
        string lines;
        for (size_t site = 0; site < by_site.size(); site++) {
            const Range &range = by_site[site];
            if (range.reads == 0) continue;
            lines += "s " + to_string(site);
            for (const Number number : {range.reads, range.least, range.most, range.high}) lines += " " + to_string(number);
            lines += "\n";
        }
        return lines;
    }
};

} // namespace grid_judge
