// Stands in for `__gcd` and `__lg` of GCC's library, where the library is libc++. The judge puts an
// underscore after both names in the source, since libc++ has a `__gcd` that refuses signed numbers.
#pragma once

namespace std {

// As in GCC's library, the result may be negative if an argument is.
template <class Number> constexpr Number __gcd_(Number a, Number b) {
    return b == 0 ? a : __gcd_<Number>(b, a % b);
}

// The position of the highest bit that is set.
constexpr unsigned __lg_(unsigned n) { return 31 - __builtin_clz(n); }
constexpr int __lg_(int n) { return 31 - __builtin_clz(n); }
constexpr long __lg_(long n) { return 63 - __builtin_clzll(n); }
constexpr unsigned long __lg_(unsigned long n) { return 63 - __builtin_clzll(n); }
constexpr long long __lg_(long long n) { return 63 - __builtin_clzll(n); }
constexpr unsigned long long __lg_(unsigned long long n) { return 63 - __builtin_clzll(n); }

}  // namespace std
