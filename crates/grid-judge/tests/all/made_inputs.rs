//! Shrinking inputs and growing them from a validator. These tests decide what is valid by their
//! own code, so that they do not depend on the validators.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use grid_judge::problem::folder::Library;
use grid_judge::problem::package::{Options, Package};
use grid_judge::problem::{Draw, Inputs, Origin, Problem, Random};
use rstest::rstest;
use serde_json::Value;

use crate::support::{Edits, Finished, grid_judge, has, kinds_of, run, toolbox};

const SUMS: &str = "90001";
const TREE: &str = "90002";
const ODD_SUMS: &str = "90003";
const WALLS: &str = "school/2024/walls";

fn numbers(line: &str) -> Vec<usize> {
    line.split(' ').map(|word| word.parse().unwrap()).collect()
}

/// Asserts that the input keeps the statement's rules, and returns the numbers of its first line.
fn header_of_valid(id: &str, input: &str) -> Vec<usize> {
    let lines: Vec<&str> = input.lines().collect();
    let header = numbers(lines[0]);
    let n = header[0];
    let is_valid = match id {
        SUMS => {
            let values = numbers(lines[1]);
            let is_a_range =
                |line: &&str| matches!(numbers(line)[..], [l, r] if 1 <= l && l <= r && r <= n);
            values.len() == n
                && values.iter().all(|value| (1..=1_000_000).contains(value))
                && lines.len() == 2 + header[1]
                && lines[2..].iter().all(is_a_range)
        }
        ODD_SUMS => {
            let is_in_order = |(line, serial): (&&str, usize)| matches!(numbers(line)[..], [i, a, b] if i == serial && (a + b) % 2 == 1);
            lines.len() == 1 + n && lines[1..].iter().zip(1..).all(is_in_order)
        }
        TREE => {
            let mut neighbours = vec![Vec::new(); n + 1];
            for edge in lines[1..].iter().map(|line| numbers(line)) {
                neighbours[edge[0]].push(edge[1]);
                neighbours[edge[1]].push(edge[0]);
            }
            let (mut seen, mut waiting) = (HashSet::from([1]), vec![1]);
            while let Some(vertex) = waiting.pop() {
                waiting.extend(neighbours[vertex].iter().filter(|&&next| seen.insert(next)));
            }
            lines.len() == n && seen.len() == n
        }
        _ => {
            lines.len() == 1 + n
                && lines[1..].iter().all(|row| row.len() == header[1])
                && input.matches('S').count() == 1
        }
    };
    assert!(is_valid, "{input}");
    header
}

#[rstest]
#[case(SUMS, &[5000, 3000])]
#[case(TREE, &[4000])]
#[case::only_drawing_again_meets_its_rule(ODD_SUMS, &[500])]
#[case::only_the_area_is_bounded(WALLS, &[100, 100])]
#[ignore = "slow"]
fn whatever_is_derived_is_valid(#[case] id: &str, #[case] bounds: &[usize]) {
    let Some(toolbox) = has("g++").then(toolbox) else { return };
    let location = Library::open("tests/library".as_ref()).unwrap().find(id).unwrap();
    let problem = Package::open(&location, &Options::default(), &toolbox).unwrap();

    for seed in 0..2 {
        let grown = problem.grown_cases(seed).unwrap().cases;
        let headers: Vec<_> = grown.iter().map(|case| header_of_valid(id, &case.input)).collect();
        let at_the_bounds = headers.iter().filter(|header| *header == bounds).count();
        assert!(at_the_bounds >= if id == ODD_SUMS { 1 } else { 3 }, "{headers:?}");

        let small = problem.small_cases(seed, 0..128).unwrap().unwrap().cases;
        assert!(small.len() >= 30, "{}", small.len());
        small.iter().for_each(|case| drop(header_of_valid(id, &case.input)));

        let input = problem.generate(Draw { generator: 0, seed }).unwrap().unwrap();
        let validated =
            <dyn Problem>::validate_one(&problem, "", Origin::Generated, input.as_bytes());
        let mut case = validated.unwrap().ok().unwrap();
        let mut random = Random::new(seed);
        // Few changes keep a numbered list valid.
        let most_tries = if id == ODD_SUMS { 200 } else { 12 };
        for tries in 0..most_tries {
            if tries >= 12 && case.input.len() < input.len() {
                break;
            }
            let changes = problem.reductions(&case).unwrap().changes;
            let smaller = changes[random.between(0..=changes.len() - 1)]().unwrap();
            drop(changes);
            case = smaller.and_then(|text| case.derive(&problem, &text).unwrap()).unwrap_or(case);
            header_of_valid(id, &case.input);
        }
        assert!(case.input.len() < input.len());
    }
}

/// Judges a copy of the problem's reference solution with the `edits` made. `None` if g++ is
/// missing.
fn judged(id: &str, edits: Edits, flags: &[&str]) -> Option<Finished> {
    let folder = has("g++").then(|| tempfile::tempdir().unwrap())?;
    let source = if id == WALLS { id.to_owned() } else { format!("boj/{id}") };
    let mut text =
        fs::read_to_string(format!("tests/library/testcase/{source}/correct.c")).unwrap();
    for (old, new) in edits {
        assert!(text.contains(old), "{old}");
        text = text.replace(old, new);
    }
    fs::write(folder.path().join("a.c"), text).unwrap();

    let mut judge = grid_judge();
    judge.arg(id).arg(folder.path().join("a.c")).args([
        "--library",
        "tests/library",
        "--cases",
        "20",
        "--json",
    ]);
    Some(run(judge.args(flags)))
}

fn input_of(report: &Value) -> &str {
    report["input"].as_str().unwrap_or_else(|| panic!("{report}"))
}

#[rstest]
#[case::queries(SUMS, &[("sums[left - 1]", "sums[left > 2 ? left : left - 1]")], "3 1\n1 1 1\n3 3\n")]
#[case::graph(TREE, &[("printf(\"%d\\n\", most)", "printf(\"%d\\n\", most > 2 ? 2 : most)")], "4\n1 2\n1 3\n1 4\n")]
#[case::grid(WALLS, &[("pairs +=", "pairs |=")], "2 3\n###\nS..\n")]
#[case::past_a_second_fault_in_an_edge_case(SUMS, &[("sums[left - 1]", "sums[left - 1] + (n == 1 || left == right && left > 1)")], "2 1\n1 1\n2 2\n")]
#[ignore = "slow"]
fn a_failure_ends_as_small_as_a_person_would_type_it(
    #[case] id: &str,
    #[case] edits: Edits,
    #[case] typed: &str,
) {
    let Some(report) = judged(id, edits, &["--shrink-time", "1000"]).map(|it| it.json()) else {
        return;
    };
    assert_eq!(
        (header_of_valid(id, input_of(&report)), input_of(&report).len()),
        (numbers(typed.lines().next().unwrap()), typed.len()),
        "{report}"
    );
    assert!(!kinds_of(&report).contains(&"made-input"));
}

#[test]
#[ignore = "slow"]
fn an_overflow_shows_only_on_a_grown_input() {
    let edits = [("long long sums", "int sums")];
    let Some(finished) = judged(SUMS, &edits, &["--shrink-time", "0.1"]) else { return };
    finished.finding("WA", "made-input");
    assert_eq!(finished.json()["origin"], "grown");
    header_of_valid(SUMS, input_of(&finished.json()));

    let small = judged(SUMS, &edits, &["--no-grow"]).unwrap().finding("AC", "small-inputs-only");
    assert!(small["message"].as_str().unwrap().ends_with("N reached 12 of 5,000."), "{small}");
    judged(SUMS, &[], &[]).unwrap().expect_exactly("AC", &[]);
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn a_reference_that_overflows_rejects_nobody() {
    let folder = tempfile::tempdir().unwrap();
    let reference = folder.path().join("narrow.c");
    let text = fs::read_to_string("tests/library/testcase/boj/90001/correct.c").unwrap();
    fs::write(&reference, text.replace("long long sums", "int sums")).unwrap();

    let Some(finished) = judged(SUMS, &[], &["--reference", reference.to_str().unwrap()]) else {
        return;
    };
    finished.expect(0, &["does not run clean under the sanitizers"]);
}

#[test]
#[ignore = "slow"]
fn a_generator_with_no_reference_leaves_the_stored_answers() {
    let Some(folder) = has("g++").then(|| tempfile::tempdir().unwrap()) else { return };
    let original = Path::new("tests/library/testcase/boj").join(ODD_SUMS);
    for name in ["generator.c", "validator.cpp"] {
        fs::copy(original.join(name), folder.path().join(name)).unwrap();
    }
    fs::write(folder.path().join("1.in"), "1\n1 2 3\n").unwrap();
    fs::write(folder.path().join("1.out"), "7\n").unwrap();

    let mut judge = grid_judge();
    judge.arg(original.join("correct.c")).arg("--problem").arg(folder.path());
    run(judge.args(["--library", "tests/library", "--cases", "3"]))
        .expect(0, &["only its stored answers", "1 case"]);
}
