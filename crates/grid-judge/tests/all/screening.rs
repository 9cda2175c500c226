//! Screening must pass no case that a process of its own fails.

use std::time::Duration;

use grid_judge::language::solution::{Request, Solution};
use grid_judge::language::source::Source;
use grid_judge::language::toolchain::{BuildOptions, Built, Language, Program};
use grid_judge::process::{Limits, Termination};
use rstest::rstest;

use crate::support::{has_tool_for, toolbox};

const INPUTS: [&str; 3] = ["1\n", "2\n", "3\n"];

/// Checks which inputs the screen answers for, and that each of those ends alike when run alone.
fn expect_held(file: &str, text: &str, expected: [Option<&str>; 3]) {
    let Some(toolbox) = has_tool_for(file).then(toolbox) else { return };
    let source = Source::decode(file.into(), text.as_bytes());
    let language = Language::of_file(file.as_ref()).unwrap();
    let program =
        match Program::compile(&toolbox, source, language, &BuildOptions::default()).unwrap() {
            Built::Ready(program) => program,
            Built::Rejected(error) => panic!("{}", error.diagnostics),
        };
    let limits = Limits::generous(Duration::from_secs(20));

    let one_job = Limits { cpu: Duration::from_secs(1), ..limits };
    let outputs = program.run_in_a_batch(&INPUTS, one_job).unwrap();
    let printed: Vec<_> = outputs.iter().map(|it| it.as_ref().map(|it| it.stdout.trim())).collect();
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
    expect_held("Main.java", &text, expected);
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
    expect_held("a.py", text, expected);
}
