// Starts one of many copies of a program, by the number that is its argument.
namespace judge {

static int (*mains[1024])();

inline int call(int (*main)()) { return main(); }

template <typename Words> int call(int (*main)(int, Words)) { return main(0, nullptr); }

// Making one registers a copy.
struct Entry {
    Entry(int number, int (*main)()) { mains[number] = main; }
};

} // namespace judge

int main(int, char **arguments) {
    int number = 0;
    for (const char *digit = arguments[1]; *digit; digit++) number = 10 * number + (*digit - '0');
    return judge::mains[number]();
}
