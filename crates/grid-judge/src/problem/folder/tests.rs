//! Reading problem folders that the tests write to a temporary place.

use std::fs;

use itertools::Itertools;
use rstest::rstest;

use super::*;
use crate::problem::{Ending, Spacing, Tolerance};
use crate::support::words::Locale;

/// Writes and reads a folder of `files`, each given as `name=text`. One with no `=` holds its own
/// name.
fn read(files: &[&str]) -> Result<(ProblemFolder, tempfile::TempDir)> {
    let scratch = tempfile::tempdir().unwrap();
    for file in files {
        let (name, text) = file.split_once('=').unwrap_or((file, file));
        let path = scratch.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    Ok((ProblemFolder::read(&Location::of_folder(scratch.path())?, &Parts::default())?, scratch))
}

fn folder(files: &[&str]) -> ProblemFolder {
    read(files).unwrap().0
}

#[rstest]
#[case("sample-1.in", "sample-1.out")]
#[case("a_1.in", "a_1.ans")]
#[case("samples/1.in", "samples/1.out")]
#[case("TestCases/big/1.IN", "TestCases/big/1.OUT")]
#[case("subtask1/1.in", "subtask1/1.out")]
#[case("input1.txt", "output1.txt")]
#[case("input.txt", "output.txt")]
#[case("sample_input.txt", "sample_output.txt")]
#[case("in1.txt", "ans1.txt")]
#[case("in_1.txt", "out_1.txt")]
#[case("input/1.txt", "output/1.txt")]
#[case("input/input00.txt", "output/output00.txt")]
#[case("in/1.in", "out/1.out")]
#[case("tests/01", "tests/01.a")]
#[case("2.in", "2.a")]
#[case("2.increasing.in", "2.increasing.out")]
#[case("zoom-out.in", "zoom-out.out")]
#[case("É.in", "É.out")]
#[case("testcase1.txt", "testcase1_output.txt")]
#[case("testcase_a.in.txt", "testcase_a.out.txt")]
#[case("1.in", "1.in.out")]
#[case("예제 입력 1.txt", "예제 출력 1.txt")]
fn a_pair_is_read_as_people_store_it(#[case] input: &str, #[case] answer: &str) {
    let (folder, _scratch) =
        read(&[input, answer, "9.in", "9.out", "README.md", "main.py"]).unwrap();
    let texts = folder
        .pairs
        .iter()
        .map(|pair| [&pair.input, pair.answer.as_ref().unwrap()].map(|it| read_text(it).unwrap()));
    let mut expected =
        [[input, answer], ["9.in", "9.out"]].map(|pair| pair.map(|name| format!("{name}\n")));
    expected.sort();
    assert_eq!(texts.sorted().collect_vec(), expected);
    assert_eq!(folder.unused, [""; 0]);
}

#[test]
fn an_ans_outranks_the_out_that_an_editor_kept() {
    let folder = folder(&["1.in", "1.out=7", "1.ans=8", "2.in", "2.out=9\r\n", "2.ans=9"]);
    assert!(folder.pairs[0].answer.as_ref().unwrap().ends_with("1.ans"));
    assert_eq!(folder.unused, ["1.out"]);
}

#[test]
fn two_forms_may_share_a_number() {
    let folder = folder(&["1.in", "1.out", "input1.txt", "output1.txt"]);
    let answers =
        folder.pairs.iter().map(|pair| pair.answer.as_ref().unwrap().file_name().unwrap());
    assert_eq!(answers.collect_vec(), ["1.out", "output1.txt"]);
}

#[rstest]
#[case(&["2.out"], &["2.out"])]
#[case(&["old/1.in", "old/1.out"], &["old/1.in"])]
#[case(&["gen.py", "check.py", "correct.rb"], &["check.py", "correct.rb", "gen.py"])]
#[case(&["checker.py", "checker.old.py"], &["checker.old.py"])]
#[case(&["metadata.yaml=", "metadata.yml=", "a.prob"], &["a.prob", "metadata.yml"])]
#[case::all_have_roles(&["generator2.py", "generator-big.py", "rejected_1.cpp", "singlegen.py", "singlegen.py.out"], &[])]
#[case::a_module(&["generator.py=import gen_tools", "gen_tools.py"], &[])]
fn a_file_is_used_or_named(#[case] files: &[&str], #[case] unused: &[&str]) {
    assert_eq!(folder(&[files, &["1.in", "1.out"]].concat()).unused, unused);
}

#[test]
fn a_program_brings_the_modules_that_it_names() {
    let folder = folder(&[
        "correct.py=from first import f",
        "first.py=import second",
        "second.py",
        "third.py",
    ]);
    let names = folder.programs.references[0].companions.iter().map(|it| &it.name);
    assert_eq!(names.collect_vec(), ["first.py", "second.py"]);
}

#[rstest]
#[case("metadata.yaml=timeLimitMs: '500'\nmemoryLimitMb: 0\nlater: [1]")]
#[case("Metadata.yaml=timeLimitMS: 500")]
#[case("metadata.yml=time_limit_ms: 500")]
#[case("metadata.yaml=timeLimit: 0.5")]
#[case("metadata.yaml=timeLimit: 500\ntimestamp: 2024-01-01")]
#[case("problem.yaml=limits: {time_limit: 0.5}")]
fn a_limit_is_read_as_it_is_plainly_meant(#[case] file: &str) {
    assert_eq!(folder(&[file]).settings.time, Some(Duration::from_millis(500)));
}

#[test]
fn the_other_settings_are_read() {
    let text = "metadata.yaml=title: 2048\nisSpecialJudge: True\ntolerance: 1e-6\ncodes:\n  correct.py: pypy3\n";
    let ProblemFolder { settings, programs, .. } = folder(&[text, "correct.py"]);
    assert_eq!((settings.title.unwrap(), settings.megabytes), ("2048".into(), None));
    assert_eq!(settings.comparison, Some(Comparison::within(1e-6)));
    assert!(settings.is_special_judge && programs.references[0].language.name == "PyPy");
}

#[rstest]
#[case(&["metadata.yaml=title: a\ntimeLimitMs: 1: 2\n"], "metadata.yaml, line 2")]
#[case(&["metadata.yaml=title: a\n\ntimeLimitMs: 1 s\n"], "line 3: `timeLimitMs`")]
#[case(&["metadata.yaml=memoryLimitMb: -4\n"], "line 1: `memoryLimitMb`")]
#[case(&["metadata.yaml=timeLimitMs: [500]"], "one positive number")]
#[case(&["metadata.yaml=timeLimitMs: 1.5"], "check its unit")]
#[case(&["metadata.yaml=memoryLimitMb: 262144"], "check its unit")]
#[case(&["metadata.yaml=timeLimtMs: 500"], "`timeLimtMs` looks like a setting")]
#[case(&["metadata.yaml=outputOnly: perhaps\n"], "true or false")]
#[case(&["metadata.yaml=just words\n"], "`key: value`")]
#[case(&["problem.yaml=validator_flags: float_tolerance"], "`float_tolerance`")]
#[case(&["problem.yaml=", "domjudge-problem.ini=name = a\ntimelimit = long"], "domjudge-problem.ini, line 2")]
#[case(&["problem.yaml=validator_flags: space_change_sensitive", "1.in", "1.ans=1\t"], "cannot compare")]
#[case(&["1.in", "1.ans", "1.a"], "1.a and 1.ans")]
#[case(&["checker.py", "checker.cpp"], "checker.cpp and checker.py")]
fn what_has_two_readings_is_refused_by_name(#[case] files: &[&str], #[case] said: &str) {
    let error = read(files).err().unwrap().to_string();
    assert!(error.contains(said), "{error}");
}

#[test]
fn a_kattis_package_compares_each_group_as_it_says() {
    let folder = folder(&[
        "problem.yaml=validator_flags: space_change_sensitive\nlimits: {memory: 64}",
        ".timelimit=3\n",
        "data/sample/1.in",
        "data/sample/1.ans",
        "data/sample/1.out",
        "data/secret/a/1.in",
        "data/secret/a/1.ans",
        "data/secret/test_group.yaml=output_validator_args: [case_sensitive, float_absolute_tolerance, 0.5]",
        "data/invalid_input/1.in",
        "submissions/accepted/a.py",
    ]);
    let Settings { time, megabytes, rules_by_case, .. } = folder.settings;
    assert_eq!((time, megabytes, folder.unused.len()), (Some(Duration::from_secs(3)), Some(64), 0));

    let ending = Some(Ending { spaces: 0, line_breaks: 0 });
    let sample =
        Comparison { spacing: Spacing::Exact, ignores_case: true, tolerance: None, ending };
    let tolerance = Some(Tolerance { absolute: 0.5, relative: 0.0 });
    let secret = Comparison { ignores_case: false, tolerance, ..sample };
    let expected = [("data/sample/1.in", sample), ("data/secret/a/1.in", secret)];
    assert_eq!(
        rules_by_case,
        expected.map(|(name, rules)| (name.to_owned(), CaseRules::Compared(rules))).into()
    );
}

#[rstest]
#[case(&["problem.yaml=validation: custom", "output_validators/v/v.cc"], true)]
#[case(&["problem.yaml=problem_format_version: 2025-09", "output_validator/v.py"], true)]
#[case(&["problem.yaml=validation: default", "output_validators/v/v.cc"], false)]
fn an_output_validator_is_the_checker(#[case] files: &[&str], #[case] is_used: bool) {
    let folder = folder(files);
    assert_eq!((folder.programs.has_kattis_checker, folder.unused.is_empty()), (is_used, is_used));
}

#[rstest]
#[case(&["problem.yaml=validation: custom interactive"], "is interactive")]
#[case(&["problem.yaml=type: [pass-fail, interactive]"], "is interactive")]
#[case(&["problem.yaml=type: multi-pass"], "`multi-pass`")]
#[case(&["problem.yaml=validation: custom score"], "gives scores")]
#[case(&["problem.yaml=validation: custom"], "needs its own output validator")]
#[case(&["problem.yaml=", "include/cpp/grader.cpp"], "include/cpp/grader.cpp")]
#[case(&["problem.yaml=", "data/secret/1.yaml=args: [-n]"], "`args` on its command line in data/secret/1")]
#[case(&["problem.yaml=", "data/secret/test_group.yaml=args: [1]"], "`args`")]
#[case(&["problem.yaml=", "static_validator/a.py"], "static validator")]
#[case(&["problem.yaml=", "output_validator/a.py", "output_validator/run"], "`run` script")]
#[case(&["problem.yaml=validation: custom", "output_validators/a.py", "output_validators/b/__main__.py"], "needs its own")]
fn a_package_that_cannot_be_judged_says_why(#[case] files: &[&str], #[case] said: &str) {
    let refusal = folder(files).settings.refusal.unwrap();
    assert!(refusal.get(Locale::En).contains(said), "{refusal:?}");
}

#[rstest]
#[case("timelimit = 8")]
#[case("name='a'\r\nTimeLimit='8.0' ; seconds\r\n")]
fn domjudges_time_limit_holds_for_every_language(#[case] ini: &str) {
    let settings = folder(&["problem.yaml=", &format!("domjudge-problem.ini={ini}")]).settings;
    assert_eq!((settings.time, settings.has_no_allowances), (Some(Duration::from_secs(8)), true));
}

#[rstest]
#[case::legacy("", 1300, 7000)]
#[case::never_nothing("", 0, 1000)]
#[case("limits: {time_multiplier: 3}", 1300, 4000)]
#[case("problem_format_version: 2025-09", 1300, 3000)]
#[case(
    "problem_format_version: 2025-09\nlimits: {time_resolution: 0.5, time_multipliers: {ac_to_time_limit: 2.5}}",
    1300,
    3500
)]
fn a_time_limit_follows_from_the_slowest_accepted_run(
    #[case] yaml: &str,
    #[case] slowest: u64,
    #[case] limit: u64,
) {
    let rule = folder(&[&format!("problem.yaml={yaml}")]).settings.time_rule.unwrap();
    assert_eq!(rule.limit(Duration::from_millis(slowest)), Duration::from_millis(limit));
}

#[test]
fn a_constant_is_filled_in_and_any_other_braces_stay() {
    let folder = folder(&[
        "problem.yaml=constants: {a: 1, b: {value: 2, tex: two}}",
        "output_validator/v.cpp=#include \"v.h\"\n{{a}} {{a.value}} {{b}} {{b.tex}} {{c}} {{{a}}}",
        "output_validator/v.h={{b}}",
    ]);
    let checker = folder.programs.checker.unwrap();
    assert_eq!(checker.source.text.lines().nth(1), Some("1 1 2 two {{c}} {1}"));
    assert_eq!(checker.companions[0].text, "2");
}
