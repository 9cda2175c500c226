//! C and C++. `.ci/run --all` runs these again with `CC` and `CXX` set to clang with libc++, and to a newer GCC.

use grid_judge::language::Leniency;
use grid_judge::language::solution::Fill;
use rstest::rstest;

use super::{expect_fault, expect_right, tried};
use crate::support::Edits;

const HEADERS: &str = "#include <array>\n#include <cstdio>\n#include <queue>\n";

#[rstest]
#[ignore = "slow"]
#[case::all_headers("monkey.cpp", &[(HEADERS, "#include <bits/stdc++.h>\n")])]
#[case::included_by_accident("monkey.cpp", &[(HEADERS, "#include <cstdio>\n#include <queue>\nstd::tuple<int, int> unused;\n")])]
#[case::names_that_only_libcxx_takes("monkey.cpp", &[(HEADERS, "#include <array>\n#include <cstdio>\n#include <iostream>\n#include <malloc.h>\n#include <queue>\nusing namespace std;\nint y1, count, stack = count + y1;\n")])]
#[case::gnu_functions("monkey.cpp", &[(HEADERS, "#include <algorithm>\n#include <array>\n#include <cstdio>\n#include <numeric>\n#include <queue>\nusing namespace std;\nstatic_assert(__lg(1) == 0 && __lg(1023u) == 9 && std::__lg(1LL << 40) == 40);\n"), ("moves + 1}", "moves + std::__gcd(12, 18) - int(__gcd(0LL, 5LL))}")])]
#[case::narrowing("monkey.cpp", &[("moves + 1}", "moves + 1L}")])]
#[case::old_style("pipe.c", &[("int main(void) {", "main() { int *p = &main; char *q = p; n = q; n = abs(0);")])]
#[case::odd_space_in_a_comment("pipe.c", &[("way: 0", "way:\u{a0}0")])]
fn what_baekjoon_built_is_built_with_no_remark(#[case] file: &str, #[case] edits: Edits) {
    expect_right(tried(file, edits, None), &[]);
}

#[rstest]
#[case::secure_functions("pipe.c", &[("scanf(", "scanf_s(")], Leniency::SecureFunctions)]
#[case::precompiled_header("monkey.cpp", &[("#include <array>", "#include \"pch.h\"\n#include <array>")], Leniency::PrecompiledHeader)]
#[case::void_main("monkey.cpp", &[("int main", "void main")], Leniency::VoidMain)]
#[case::pasted("pipe.c", &[("int total", "int\u{a0}to\u{200b}tal")], Leniency::OddSpace { line: 10 })]
#[ignore = "slow"]
#[case::only_cpp14("monkey.cpp", &[("int k,", "static_assert(__cplusplus == 201402, \"\"); int k,")], Leniency::Dialect("C++14"))]
#[ignore = "slow"]
#[case::only_cpp23("monkey.cpp", &[("int k,", "static_assert(__cplusplus > 202002); int k,")], Leniency::Dialect("C++23"))]
fn a_leniency_is_admitted(#[case] file: &str, #[case] edits: Edits, #[case] leniency: Leniency) {
    expect_right(tried(file, edits, None), &[leniency]);
}

#[rstest]
#[case::index("monkey.cpp", &[("seen[200][200][31]", "seen[200][200][1]")], 22, "out of bounds")]
#[case::wild("pipe.c", &[("    return 0;\n}", "    return wall[n << 20][0];\n}")], 21, "out of bounds")]
#[ignore = "slow"]
#[case::exception("monkey.cpp", &[("    queue.push({0, 0, 0, 0});", "    queue.push({std::array<int, 1>{}.at(w), 0, 0, 0});")], 15, "out_of_range")]
fn the_sanitizers_give_the_line(
    #[case] file: &str,
    #[case] edits: Edits,
    #[case] line: usize,
    #[case] cause: &str,
) {
    expect_fault(tried(file, edits, Some(Fill::Pattern)), line, cause);
}

#[test]
#[ignore = "slow"]
fn when_no_dialect_builds_the_one_with_the_fewest_errors_is_shown() {
    let edits = [
        (
            "int k,",
            "template <class T> concept Any = true; consteval int one() { return 1; } int k,",
        ),
        ("puts(", "putz("),
    ];
    let Some(failed) = tried("monkey.cpp", &edits, None) else { return };
    let said = failed.err().unwrap();
    assert!(
        said.contains("putz") && said.contains("monkey.cpp:27") && !said.contains("concept"),
        "{said}"
    );
}

#[test]
#[ignore = "slow"]
fn a_compile_error_says_nothing_of_our_flags() {
    let Some(failed) = tried("monkey.cpp", &[("puts(", "\u{1b}puts(")], None) else {
        return;
    };
    let said = failed.err().unwrap();
    assert!(said.contains("error") && !said.contains("-Wno-"), "{said}");
}

#[test]
#[ignore = "slow"]
fn an_overflow_of_the_stack_is_put_down_to_the_recursion() {
    let edits = [(
        "int main(void) {",
        "int help(int d) { volatile int a[999]; a[0] = d; return a[0]; }\nint walk(int d) { return help(d) - walk(d + 1) % 7; }\nint main(void) { walk(0);",
    )];
    let Some(tried) = tried("pipe.c", &edits, Some(Fill::Pattern)) else { return };
    assert_eq!(tried.unwrap().run.faults[0].recursion.as_deref(), Some("walk"));
}

/// GCC builds this source, and libc++ cannot.
#[test]
#[ignore = "slow"]
fn an_extension_of_gcc_is_built_or_named() {
    let edits = [("#include <array>", "#include <ext/rope>\n#include <array>")];
    match tried("monkey.cpp", &edits, None) {
        Some(Err(said)) => assert!(said.contains("`ext/rope` looks like an extension"), "{said}"),
        built => expect_right(built, &[]),
    }
}
