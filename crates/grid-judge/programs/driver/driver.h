// The interface between drive.h and the rest of the driver. That rest is in driver.cpp, which is built once for all
// problems.
#pragma once
#include <string>

namespace grid_judge {

// What testlib gives as the next character at the end of the input.
constexpr char END_OF_INPUT = char(255);
// Stands for the first character of a token that has not been chosen yet.
constexpr char START_OF_A_TOKEN = '0';

// The source of the validator's tokens: an input that is traced, a tape that is replayed, or a plan that is drawn.
struct Reader {
    virtual long long number(int call, long long low, long long high, const char *name) = 0;
    // Reads a text up to any of the characters in `ends`, or one character if `ends` is empty.
    virtual std::string text(int call, const char *ends, const char *pattern) = 0;
    virtual void space() = 0;
    virtual void line_end() = 0;
    // Reads any white space.
    virtual void skip_blanks() = 0;
    virtual bool is_at_end() = 0;
    virtual void check(bool holds) = 0;

    // The next character, which stays unread.
    virtual char peek() = 0;
    // Whether `readChar` at this read call gets a character of a token, rather than white space between tokens.
    virtual bool has_letter_for(int call) = 0;
    // What `readChar` gets otherwise. It stays unread.
    virtual char separator() { return peek(); }
    // `rewind` goes back to the position of the last `mark`, which is how `unreadChar` undoes `readChar`.
    virtual void mark() = 0;
    virtual void rewind() = 0;
};

Reader &reader();

// The first call reads a request, runs `validate` as often as that needs, and ends the process.
// A call from within `validate` returns at once.
void serve(void (*validate)());

} // namespace grid_judge
