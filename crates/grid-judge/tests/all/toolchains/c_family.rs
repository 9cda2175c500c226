//! C and C++. CI runs these again with `CC` and `CXX` set to clang with libc++, and to a newer GCC.

use rstest::rstest;

use super::{FLAGS, expect_leniency};
use crate::support::{Edits, judge};

const HEADERS: &str = "#include <array>\n#include <cstdio>\n#include <queue>\n";

#[rstest]
#[case::all_headers("monkey.cpp", &[(HEADERS, "#include <bits/stdc++.h>\n")])]
#[case::included_by_accident("monkey.cpp", &[(HEADERS, "#include <cstdio>\n#include <queue>\nstd::tuple<int, int> unused;\n")])]
#[case::narrowing("monkey.cpp", &[("moves + 1}", "moves + 1L}")])]
#[case::old_style("pipe.c", &[("int main(void) {", "main() { int *p = &main; char *q = p; n = q; n = abs(0);")])]
#[case::odd_space_in_a_comment("pipe.c", &[("way: 0", "way:\u{a0}0")])]
fn what_baekjoon_built_is_built_with_no_remark(#[case] file: &str, #[case] edits: Edits) {
    judge(file, edits, FLAGS).inspect(|it| it.expect_exactly("AC", &[]));
}

#[rstest]
#[case::secure_functions("pipe.c", &[("scanf(", "scanf_s(")], "scanf_s")]
#[case::precompiled_header("monkey.cpp", &[("#include <array>", "#include \"pch.h\"\n#include <array>")], "pch.h")]
#[case::void_main("monkey.cpp", &[("int main", "void main")], "void main")]
#[case::pasted("pipe.c", &[("int total", "int\u{a0}to\u{200b}tal")], "line 10")]
#[case::only_cpp14("monkey.cpp", &[("int k,", "static_assert(__cplusplus == 201402, \"\"); int k,")], "C++14")]
#[case::only_cpp23("monkey.cpp", &[("int k,", "static_assert(__cplusplus > 202002); int k,")], "C++23")]
fn a_leniency_is_admitted(#[case] file: &str, #[case] edits: Edits, #[case] said: &str) {
    expect_leniency(file, edits, said);
}

#[test]
fn a_finding_of_the_sanitizers_has_its_line_with_any_compiler() {
    let Some(finished) = judge("monkey.cpp", &[("wall[200][200]", "wall[200][100]")], FLAGS) else {
        return;
    };
    // Line 13 only takes the address one past a row, which is allowed. Line 22 reads there.
    assert_eq!(finished.finding("WA", "undefined-behaviour")["line"], 22);
}

#[test]
fn when_no_dialect_builds_the_one_with_the_fewest_errors_is_shown() {
    let edits = [
        (
            "int k,",
            "template <class T> concept Any = true; consteval int one() { return 1; } int k,",
        ),
        ("puts(", "putz("),
    ];
    let Some(finished) = judge("monkey.cpp", &edits, &[]) else { return };
    finished.expect(1, &["(CE)", "putz"]);
    assert!(!finished.stdout.contains("concept"), "{}", finished.stdout);
}
