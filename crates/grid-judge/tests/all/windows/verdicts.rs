//! Each verdict, and what Baekjoon's Linux gave a program.

use rstest::rstest;

use super::{AMPLE_TIME, on_one_input};
use crate::support::{Edits, Finished, Saved, run, source};

const MAIN: &str = "int main(void) {";
const JAVA_START: &str = "in.nextToken();\n        int n";

fn judge_once(file: &str, edits: Edits, flags: &[&str]) -> Option<Finished> {
    Some(run(&mut on_one_input(&Saved::new(file, edits)?, flags)))
}

#[rstest]
#[case::python("road.py", &[("n, m =", "import sys; sys.stdin = open('/dev/stdin')\nn, m =")])]
#[case::java("Pipe.java", &[("class Main", "/* 파이프 */ class Main")])]
#[case::javascript("road.js", &[])]
#[case::asks_for_the_system("road.js", &[("\"/dev/stdin\"", "process.platform === 'linux' ? 0 : 'nowhere'")])]
#[case::long("road.c", &[("long long", "long"), ("%lld", "%ld")])]
#[case::long_that_cannot_be_widened("road.c", &[(MAIN, "int main(void) { _Generic(0L, long: 0, long long: 0);")])]
#[case::large_stack("road.c", &[(MAIN, "int main(void) { volatile char big[100 << 20]; big[0] = 1;")])]
#[case::unlocked_stdio("road.c", &[("return 0;", "putchar_unlocked(10); return 0;")])]
#[case::pause("road.c", &[("return 0;", "system(\"PAUSE\"); return 0;")])]
#[case::end_of_line("road.js", &[("const closed", "if (require('os').EOL != '\\n') throw 1;\nconst closed")])]
#[case::deep_recursion("road.js", &[("const closed", "(function deep(n) { return n && 1 + deep(n - 1); })(40000);\nconst closed")])]
fn a_right_solution_is_accepted(#[case] file: &str, #[case] edits: Edits) {
    judge_once(file, edits, &["--memory-limit", "500"]).inspect(|it| it.expect_exactly("AC", &[]));
}

#[test]
fn cpp_is_accepted_on_the_whole_test_set() {
    let source = include_str!("../../../programs/pipe-move/accepted.cpp");
    let Some(saved) = Saved::of_bytes("pipe.cpp", source.as_bytes()) else { return };
    saved.judge(&["--json", "--time-limit", AMPLE_TIME]).expect_exactly("AC", &[]);
}

#[rstest]
#[case::python_wrong("road.py", &[("print(", "print(1 + ")], "WA", "118264581564861425")]
#[case::python_crash("road.py", &[("range(101)", "range(n)")], "RE", "Line 12: It ended with IndexError")]
#[case::python_memory("road.py", &[("print(", "while 1: closed.add(b'x' * (10**7 + len(closed)))\nprint(")], "MLE", "")]
#[case::python_syntax("road.py", &[("print(", "print((")], "CE", "SyntaxError")]
#[case::java_wrong("Pipe.java", &[("println(", "println(76 + ")], "WA", "77")]
#[case::java_crash("Pipe.java", &[(JAVA_START, "int[] none = {}; none[0]++; in.nextToken();\n        int n")], "RE", "Line 6: ")]
#[case::java_memory("Pipe.java", &[("new long[n + 1]", "new long[n << 20]")], "MLE", "")]
#[case::java_syntax("Pipe.java", &[("int n =", "정수 n =")], "CE", "정수")]
#[case::javascript_recursion("road.js", &[("const closed", "(function deep() { return 1 + deep(); })();\nconst closed")], "RE", "RangeError")]
#[case::c_syntax("road.c", &[("long long", "long"), ("ways[0][0] = 1", "long x = 없음")], "CE", "road.c:14")]
fn a_failure_has_its_verdict(
    #[case] file: &str,
    #[case] edits: Edits,
    #[case] verdict: &str,
    #[case] said: &str,
) {
    let Some(finished) = judge_once(file, edits, &["--memory-limit", "100"]) else { return };
    assert_eq!(finished.json()["verdict"], verdict, "{finished:?}");
    finished.expect(1, &[said]);
}

/// Wine's own handler overflows the stack again, and then ends with another status. So this one
/// ends the process with the exception's code, as Windows does.
const OVERFLOW: &str = "#include <windows.h>
LONG WINAPI end(EXCEPTION_POINTERS *it) {
    return TerminateProcess(GetCurrentProcess(), it->ExceptionRecord->ExceptionCode);
}
int deeper(volatile char *above) { volatile char frame[1000] = {0}; return deeper(frame) + *above; }
int main(void) {
    ULONG room = 1 << 16;
    SetThreadStackGuarantee(&room);
    AddVectoredExceptionHandler(1, end);
    deeper(\"\");";

#[rstest]
#[case("int main(void) { return *(volatile int *)0;", "STATUS_ACCESS_VIOLATION")]
#[case("int main(void) { volatile int zero = 0; return 5 / zero;", "STATUS_INTEGER_DIVIDE_BY_ZERO")]
#[case(OVERFLOW, "STATUS_STACK_OVERFLOW. That is a stack overflow")]
fn a_crash_is_named_from_its_exception_code(#[case] start: &str, #[case] name: &str) {
    judge_once("pipe.c", &[(MAIN, start)], &[]).inspect(|it| it.expect(1, &["\"RE\"", name]));
}

/// In C++, whose edits are built many to a file.
#[test]
fn a_slip_is_repaired() {
    let edits = [("long long", "long"), ("%lld", "%ld"), ("x <= n; x++) {", "x < n; x++) {")];
    let Some(saved) = Saved::of_bytes("road.cpp", source("road.c", &edits).as_bytes()) else {
        return;
    };
    let limits = ["--cases", "0", "--time-limit", AMPLE_TIME, "--fix-time", "1000"];
    let report = saved.judge(&[&["--json", "--find-fix"], &limits[..]].concat()).json();
    assert_eq!(report["fix"][0]["after"], "    for (int x = 1; x <= n; x++) {", "{report}");
}
