/* The probes of a traced C or C++ program. This header includes no other, so that it takes no name
   from the program. */
#ifdef __cplusplus
extern "C" {
#endif
/* The macros below use this name, since a program may define `int` as another type. */
typedef int grid_judge_site;
extern volatile grid_judge_site grid_judge_current;
void grid_judge_run(int site);
int grid_judge_resume(int site);
/* These add to the text of a value, which grid_judge_store then gives to a site. */
void grid_judge_mark(const char *text);
void grid_judge_integer(long long value);
void grid_judge_unsigned(unsigned long long value);
void grid_judge_real(double value);
void grid_judge_character(char value);
void grid_judge_string(const char *text, unsigned long long most);
int grid_judge_is_full(void);
int grid_judge_store(int site);
int grid_judge_printf(const char *format, ...);
int grid_judge_puts(const char *text);
int grid_judge_putchar(int character);
#ifdef __cplusplus
}
#endif

/* Starts a function, so that its caller's site is the current one again when it returns. */
#define GRID_JUDGE_ENTER \
    grid_judge_site grid_judge_caller __attribute__((cleanup(grid_judge_leave))) = grid_judge_current;
static __inline__ void grid_judge_leave(int *caller) { grid_judge_current = *caller; }

#ifdef __cplusplus
namespace grid_judge {
/* Of the overloads that fit a value, the one with the highest rank is taken. */
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
typedef Rank<2> Best;

template <class T> void show(const T &value);
inline void show(bool value) { grid_judge_mark(value ? "true" : "false"); }
inline void show(char value) { grid_judge_character(value); }
inline void show(short value) { grid_judge_integer(value); }
inline void show(int value) { grid_judge_integer(value); }
inline void show(long value) { grid_judge_integer(value); }
inline void show(long long value) { grid_judge_integer(value); }
inline void show(unsigned value) { grid_judge_unsigned(value); }
inline void show(unsigned long value) { grid_judge_unsigned(value); }
inline void show(unsigned long long value) { grid_judge_unsigned(value); }
inline void show(float value) { grid_judge_real(value); }
inline void show(double value) { grid_judge_real(value); }
inline void show(long double value) { grid_judge_real(static_cast<double>(value)); }

template <class T> void show_items(const T &items) {
    const char *separator = "";
    grid_judge_mark("[");
    for (const auto &item : items) {
        grid_judge_mark(separator);
        separator = ", ";
        if (grid_judge_is_full()) return grid_judge_mark("…]");
        show(item);
    }
    grid_judge_mark("]");
}

/* Only the library's types are looked into, so that none of the program's code runs. */
template <class T> void describe(const T &, Rank<0>) { grid_judge_mark("?"); }
template <class T, class = typename T::allocator_type> void describe(const T &items, Rank<1>) { show_items(items); }
template <class T, decltype(sizeof 0) N> void describe(const T (&items)[N], Rank<1>) { show_items(items); }
template <decltype(sizeof 0) N> void describe(const char (&text)[N], Best) { grid_judge_string(text, N); }
template <class T> auto describe(const T &text, Best) -> decltype(grid_judge_string(text.c_str(), T::npos)) {
    grid_judge_string(text.c_str(), text.size());
}
/* An element of a vector<bool> or of a bitset. */
template <class T> auto describe(const T &bit, Best) -> decltype(T(bit).flip(), show(static_cast<bool>(bit))) {
    show(static_cast<bool>(bit));
}
template <class T, class = typename T::first_type> void describe(const T &pair, Best) {
    grid_judge_mark("("), show(pair.first), grid_judge_mark(", "), show(pair.second), grid_judge_mark(")");
}
template <class T> void show(const T &value) { describe(value, Best()); }

template <class T> void show_length(const T &, Rank<0>) { grid_judge_mark("?"); }
template <class T, decltype(sizeof 0) N> void show_length(const T (&)[N], Best) { show(N); }
template <class T, class = typename T::size_type> void show_length(const T &items, Best) { show(items.size()); }
}  /* namespace grid_judge */

template <class T, class... Indices> int grid_judge_keep(int site, const T &value, const Indices &...indices) {
    grid_judge::show(value);
    const int in_order[] = {0, (grid_judge_mark("\035"), grid_judge::show(indices), 0)...};
    return grid_judge_store(site + in_order[0]);
}

template <class T> int grid_judge_length(int site, const T &value) {
    grid_judge::show_length(value, grid_judge::Best());
    return grid_judge_store(site);
}

/* No template takes an array of variable length, so such an array is not shown. */
inline int grid_judge_keep(int, const void *, ...) { return 1; }
inline int grid_judge_length(int, const void *, ...) { return 1; }
#else
static __inline__ int grid_judge_indices(int site, const long long *indices, int count) {
    int index;
    for (index = 1; index < count; index++) grid_judge_mark("\035"), grid_judge_integer(indices[index]);
    return grid_judge_store(site);
}

/* Every branch must compile for any value, so a branch of another type is given a zero. */
#define GRID_JUDGE_AS(type, show, value) type: show(_Generic(value, type: value, default: 0))
#define grid_judge_keep(site, value, ...)                                                                  \
    (_Generic(value, GRID_JUDGE_AS(char, grid_judge_character, value),                                     \
              GRID_JUDGE_AS(_Bool, grid_judge_integer, value), GRID_JUDGE_AS(int, grid_judge_integer, value), \
              GRID_JUDGE_AS(long, grid_judge_integer, value), GRID_JUDGE_AS(long long, grid_judge_integer, value), \
              GRID_JUDGE_AS(float, grid_judge_real, value), GRID_JUDGE_AS(double, grid_judge_real, value),  \
              default: grid_judge_mark("?")),                                                              \
     grid_judge_indices(site, (long long[]){0, ##__VA_ARGS__}, sizeof((long long[]){0, ##__VA_ARGS__}) / sizeof(long long)))
#define grid_judge_length(site, value) 1
#endif
