//! A batch run must pass no case that a process of its own fails.

use std::time::Duration;

use grid_judge::language::solution::{Request, Solution};
use grid_judge::language::source::Source;
use grid_judge::language::{BuildOptions, Built, Language, Program};
use grid_judge::process::{Limits, Termination};
use rstest::rstest;

use crate::support::{has_tool_for, toolbox};

const INPUTS: [&str; 3] = ["1\n", "2\n", "3\n"];

/// Checks which inputs a batch gives an output for, and that each of those ends alike when run alone.
/// Without a batch runner the same outputs come from separate processes, so that is checked too.
fn expect_held(file: &str, text: &str, has_a_runner: bool, expected: [Option<&str>; 3]) {
    let Some(toolbox) = has_tool_for(file).then(toolbox) else { return };
    let options = BuildOptions { takes_shortcuts: true, ..BuildOptions::default() };
    let source = Source::decode(file.into(), text.as_bytes());
    let language = Language::of_file(file.as_ref()).unwrap();
    let program = match Program::compile(&toolbox, source, language, &options).unwrap() {
        Built::Ready(program) => program,
        Built::Rejected(error) => panic!("{}", error.diagnostics),
    };
    assert_eq!(program.has_a_batch_runner(), has_a_runner);
    let limits = Limits::generous(Duration::from_secs(20));

    let one_job = Limits { cpu: Duration::from_secs(1), ..limits };
    let outputs = program.run_in_a_batch(&INPUTS, one_job).unwrap();
    let printed: Vec<_> =
        outputs.iter().map(|output| Some(output.as_ref()?.stdout.trim())).collect();
    assert_eq!(printed, expected);

    for (input, printed) in INPUTS.into_iter().zip(printed).filter(|(_, it)| it.is_some()) {
        let alone = program.run(&Request::new(input, limits)).unwrap();
        assert_eq!((alone.termination, Some(alone.stdout.trim())), (Termination::Exit(0), printed));
    }
}

const ALL: [Option<&str>; 3] = [Some("1"), Some("2"), Some("3")];
const NOT_THE_SECOND: [Option<&str>; 3] = [Some("1"), None, Some("3")];
const SECOND_IS_SILENT: [Option<&str>; 3] = [Some("1"), Some(""), Some("3")];
const NONE: [Option<&str>; 3] = [None; 3];

#[rstest]
#[case::static_state("total += n; System.out.println(total);", ALL)]
#[case::exit(
    "System.out.println(n); System.exit(n == 2 ? 1 : 0); System.out.println(9);",
    NOT_THE_SECOND
)]
#[case::exit_before_a_flush(
    "try (PrintWriter out = new PrintWriter(System.out)) { out.print(n); if (n == 2) System.exit(0); }",
    SECOND_IS_SILENT
)]
#[case::threads(
    "new Thread(null, () -> System.out.println(n + 0 / (n - 2)), \"\", 1 << 20).start();",
    NOT_THE_SECOND
)]
#[case::left_in_the_buffer(
    "System.out.write('0' + n); if (n != 2) System.out.close();",
    NOT_THE_SECOND
)]
#[case::hangs("while (n == 2) {} System.out.println(n);", NOT_THE_SECOND)]
#[case::file_descriptor(
    "if (n == 2) new PrintStream(new FileOutputStream(FileDescriptor.out)).print(9); System.out.println(n);",
    [Some("1"), Some("92"), Some("3")]
)]
#[case::reads_after_closing(
    "if (n == 2) System.in.close(); System.in.read(); System.out.println(n);",
    NOT_THE_SECOND
)]
#[case::resets_with_no_mark(
    "if (n == 2) System.in.reset(); System.out.println(n);",
    NOT_THE_SECOND
)]
#[case::property("System.out.println(System.setProperty(\"a\", \"b\"));", NONE)]
#[ignore = "slow"]
fn java(#[case] body: &str, #[case] expected: [Option<&str>; 3]) {
    let text = format!(
        "import java.io.*; class Main {{ static int total; public static void main(String[] a) throws Exception {{ \
         int n = System.in.read() - '0'; {body} }} }}"
    );
    expect_held("Main.java", &text, !body.contains("FileDescriptor"), expected);
}

#[cfg(unix)]
#[rstest]
#[case::module_state(
    "import os\nos.total = getattr(os, 'total', 0) + int(input())\nprint(os.total)",
    ALL
)]
#[case::os_read("import os\nos.write(1, os.read(0, os.fstat(0).st_size))", ALL)]
#[case::open_0("if __name__ == '__main__': print(*open(0))", ALL)]
#[case::at_exit("import atexit\natexit.register(print, input())", ALL)]
#[case::threads("import threading\nthreading.Timer(0.01, print, [input()]).start()", ALL)]
#[case::never_flushed(
    "import os\nn = input()\nprint(n, end='')\nif n == '2': os._exit(0)",
    SECOND_IS_SILENT
)]
#[case::flushed_when_dropped("out = open(1, 'w')\nout.write(input())", ALL)]
#[case::exit("n = input()\nprint(n)\nexit(int(n == '2'))", NOT_THE_SECOND)]
#[case::no_name_of_ours("n = input()\nprint(n if n != '2' else sys.maxsize)", NOT_THE_SECOND)]
#[ignore = "slow"]
#[case::hangs("n = input()\nwhile n == '2': pass\nprint(n)", NOT_THE_SECOND)]
#[case::exit_with_a_fraction("n = input()\nprint(n)\nexit(0.0 if n == '2' else 0)", NOT_THE_SECOND)]
#[case::replaces_stdout(
    "import io, sys\nn = input()\nprint(n)\nif n == '2': sys.stdout = io.StringIO()",
    NOT_THE_SECOND
)]
#[case::unflushed_beside_a_daemon(
    "import threading, time\nout = open(1, 'w')\nout.write(input())\ndef wait(): time.sleep(9)\nthreading.Thread(target=wait, daemon=True).start()",
    [Some(""); 3]
)]
#[case::leaves_a_file("print(input(), file=open('kept', 'a'))\nprint(1)", NONE)]
fn python(#[case] text: &str, #[case] expected: [Option<&str>; 3]) {
    expect_held("a.py", text, !text.contains("daemon"), expected);
}

#[cfg(target_os = "linux")]
#[rstest]
#[case::static_state("static int total; total += n; printf(\"%d\", total);", ALL)]
#[case::reads_to_the_end(
    "printf(\"%d\", n); while (getchar() != EOF) {} if (scanf(\"%d\", &n) == 1) puts(\"more\");",
    ALL
)]
#[case::sees_no_arguments("printf(\"%d\", n * count);", ALL)]
#[case::exit_status("printf(\"%d\", n); return n == 2;", NOT_THE_SECOND)]
#[case::crashes("printf(\"%d\", n); fflush(stdout); if (n == 2) abort();", NOT_THE_SECOND)]
#[case::never_flushed("printf(\"%d\", n); if (n == 2) _Exit(0);", SECOND_IS_SILENT)]
#[case::prints_too_much("printf(\"%*d\", n == 2 ? 1 << 17 : 1, n);", NOT_THE_SECOND)]
#[case::leaves_a_file("fputs(\"x\", fopen(\"kept\", \"a\")); printf(\"%d\", n);", NONE)]
#[ignore = "slow"]
#[case::hangs("for (volatile int m = n; m == 2;) {} printf(\"%d\", n);", NOT_THE_SECOND)]
fn c(#[case] body: &str, #[case] expected: [Option<&str>; 3]) {
    let text = format!(
        "#include <stdio.h>\n#include <stdlib.h>\n\
         int main(int count, char **words) {{ int n = getchar() - '0'; {body} return 0; }}"
    );
    expect_held("a.c", &text, true, expected);
}

const READ_N: &str = "const n = +require('fs').readFileSync('/dev/stdin').toString();";

#[rstest]
#[case::global_state(
    "total = (typeof total === 'number' ? total : 0) + n; console.log(total)",
    ALL
)]
#[case::changed_prototype("Array.prototype.sum = ([].sum || 0) + n; console.log([].sum)", ALL)]
#[case::format("console.log('%d', n)", ALL)]
#[case::exit("console.log(n); process.exit(n == 2 ? 1 : 0); console.log(9)", NOT_THE_SECOND)]
#[case::caught_exit("try { if (n == 2) process.exit() } catch {} console.log(n)", SECOND_IS_SILENT)]
#[case::exit_code("console.log(n); if (n == 2) process.exitCode = 1", NOT_THE_SECOND)]
#[case::throws("console.log(n); if (n == 2) throw 0", NOT_THE_SECOND)]
#[case::writes_a_number("process.stdout.write(n == 2 ? n : `${n}`)", NOT_THE_SECOND)]
#[case::prints_a_big_integer("console.log(n == 2 ? 2n : n)", [Some("1"), Some("2n"), Some("3")])]
#[case::reads_twice("if (n == 2) require('fs').readFileSync(0); console.log(n)", NOT_THE_SECOND)]
#[case::global_of_node(
    "try { if (n == 2) setImmediate(() => 0()) } catch {} console.log(n)",
    NOT_THE_SECOND
)]
#[case::no_name_of_ours("console.log(n == 2 ? fs && n : n)", NOT_THE_SECOND)]
#[ignore = "slow"]
#[case::hangs("while (n == 2) {} console.log(n)", NOT_THE_SECOND)]
fn javascript(#[case] body: &str, #[case] expected: [Option<&str>; 3]) {
    expect_held("a.js", &format!("{READ_N} {body}"), true, expected);
}

#[rstest]
#[case::at_the_close(
    "let all = ''; lines.on('line', line => all += line).on('close', () => console.log(all))",
    ALL
)]
#[case::closes_early(
    "lines.on('line', function (n) { if (n == 2) this.close(); else console.log(n) })",
    SECOND_IS_SILENT
)]
#[case::throws("lines.on('line', n => { console.log(n); if (n == 2) null.field })", NOT_THE_SECOND)]
fn javascript_with_readline(#[case] body: &str, #[case] expected: [Option<&str>; 3]) {
    let start = "const lines = require('readline').createInterface({ input: process.stdin, output: process.stdout });";
    expect_held("a.js", &format!("{start} {body}"), true, expected);
}

#[rstest]
#[case::promise("Promise.resolve(n).then(console.log)")]
#[case::another_module("console.log(require('util').format(n))")]
fn javascript_that_needs_more_of_node_runs_alone(#[case] body: &str) {
    expect_held("a.js", &format!("{READ_N} {body}"), false, ALL);
}
