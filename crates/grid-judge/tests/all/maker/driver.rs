//! The driver against the real `testlib.h`, which is in the folder that `GRID_JUDGE_TESTLIB` names.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use grid_judge::problem::maker::{Drawn, Ending, Grammar, Plan, Trace};
use itertools::Itertools;
use tempfile::TempDir;

use crate::support::{Finished, has, is_there, run};

/// DOMjudge's variant of the header, which PyPI's `p2d` holds, has other exit codes by default.
const EXIT_CODES: &str = "#define OK_EXIT_CODE 0\n#define WA_EXIT_CODE 1\n\
                          #define PE_EXIT_CODE 2\n#define FAIL_EXIT_CODE 3\n";
const EXAMPLES: [&str; 2] = [
    "2\n1 2\n5 -7\n1 2 3\nab yes xy yx\nde\ngh\n+:3\n9.5 7.25 8.5 0.25\n1 2\n3 4\n1 2\n3\n",
    "3\n9 4 4\n0 4000000000\n7 7 0\nc no xx yy\nf\nihg\n-:9\n2.5 1.125 0.5 1.00\n5\n6\n9 8\n7\n",
];
const SMALL_PLANS: usize = 200;

/// `tests/driver/validator.cpp`, built as it is and with the driver.
struct Programs(TempDir);

impl Programs {
    fn build(testlib: &Path) -> Self {
        let programs = Self(tempfile::tempdir().unwrap());
        let folder = programs.0.path();
        let header = fs::read_to_string(testlib.join("testlib.h")).unwrap();
        fs::write(folder.join("testlib.h"), format!("{EXIT_CODES}{header}")).unwrap();

        let driven = ["-include", "programs/driver/drive.h"];
        let object = folder.join("driver.o");
        let compile = |source: &str, output: &str, flags: &[&str]| {
            let mut compiler = Command::new("g++");
            compiler.args(["-std=c++17", "-DFOR_LINUX", source]).args(flags).arg("-I").arg(folder);
            run(compiler.arg("-o").arg(folder.join(output))).expect(0, &[]);
        };
        compile("programs/driver/driver.cpp", "driver.o", &["-c"]);
        let flags = [&driven[..], &[object.to_str().unwrap()]].concat();
        compile("tests/driver/validator.cpp", "driver", &flags);
        compile("tests/driver/validator.cpp", "validator", &[]);
        programs
    }

    fn run(&self, program: &str, stdin: &str) -> Finished {
        let input = self.0.path().join("stdin");
        fs::write(&input, stdin).unwrap();
        run(Command::new(self.0.path().join(program)).stdin(File::open(input).unwrap()))
    }

    /// The driver's trace for a `trace` or `replay` request. `None` if a check has failed.
    fn trace(&self, request: &str, body: &str) -> Option<Trace> {
        Trace::parse(&self.run("driver", &format!("{request}\n{body}")).stdout)
    }

    fn draw(&self, grammar: &Grammar, plans: &[Plan]) -> Vec<Drawn> {
        let request = |plan: &Plan| format!("draw\n{}{plan}", grammar.preamble());
        let draw = |plan: &Plan| Drawn::parse(&self.run("driver", &request(plan)).stdout).remove(0);
        plans.iter().map(draw).collect()
    }
}

#[test]
#[ignore = "slow"]
fn the_driver_agrees_with_the_real_testlib_on_every_call() {
    let testlib = std::env::var_os("GRID_JUDGE_TESTLIB").map(PathBuf::from);
    if !is_there(testlib.is_some(), "GRID_JUDGE_TESTLIB") || !has("g++") {
        return;
    }
    let programs = Programs::build(&testlib.unwrap());

    // Tracing a valid input, and replaying that trace, both give the input back.
    let examples = EXAMPLES.map(|input| {
        programs.run("validator", input).expect(0, &[]);
        let trace = programs.trace("trace", input).unwrap();
        assert_eq!(trace.text(), input);
        assert_eq!(programs.trace("replay", &trace.tape()).unwrap().text(), input);
        trace
    });

    // Both programs refuse a real number that is out of bounds or has the wrong number of decimals.
    for (old, new) in [("9.5", "10.5"), ("7.25", "9.75"), ("8.5", "8.55"), ("0.25", "-0.25")] {
        let input = EXAMPLES[0].replace(old, new);
        assert_eq!(programs.run("validator", &input).status, Some(3), "{input}");
        assert!(programs.trace("trace", &input).is_none(), "{input}");
    }

    // The real validator accepts whatever the driver draws as valid, and that is most plans.
    let grammar = Grammar::of(&examples);
    let replies = programs.draw(&grammar, &grammar.probes());
    let grammar = grammar.with_sizes(&replies, false);
    let plans = (0..SMALL_PLANS).map(|index| grammar.small_plan(1, index, &[])).collect_vec();
    let mut valid = 0;
    for drawn in programs.draw(&grammar, &plans) {
        let Ending::Valid(input) = drawn.ending else { continue };
        let finished = programs.run("validator", &input);
        assert_eq!(finished.status, Some(0), "{input}{}", finished.stderr);
        // `skipBlanks` allows any white space, but the last two lines keep the examples' layout.
        let last_lines = input.lines().rev().take(2).map(|line| line.split(' ').count());
        assert_eq!(last_lines.collect_vec(), [1, 2], "{input}");
        valid += 1;
    }
    assert!(valid > SMALL_PLANS / 2, "{valid}");
}
