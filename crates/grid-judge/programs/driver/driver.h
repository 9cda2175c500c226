// What a driven validator calls. It is defined in driver.cpp, which is built once for all problems.
#pragma once
#include <string>

namespace grid_judge {

// Where the validator's tokens come from.
struct Reader {
    virtual long long number(int site, long long low, long long high, const char *name) = 0;
    // A text goes up to any of the `ends`, or is one character if there are none.
    virtual std::string text(int site, const char *ends, const char *pattern) = 0;
    virtual void space() = 0;
    virtual void line_end() = 0;
    virtual bool is_at_end() = 0;
    virtual bool is_at_line_end() = 0;
    virtual void check(bool holds) = 0;
};

Reader &reader();

// The first call reads a request, runs `validate` as often as that needs, and ends the process.
// A call from within `validate` returns at once.
void serve(void (*validate)());

} // namespace grid_judge
