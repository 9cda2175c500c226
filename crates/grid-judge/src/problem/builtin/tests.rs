//! Checks that the built-in problems' cases are valid and varied, and that they catch every known
//! mistake.

use std::fs;
use std::sync::Arc;

use itertools::Itertools;

use super::*;
use crate::problem::{Count, Frequency, Prediction, SMALL_INPUT, TestSet, USUAL_CASES};
use crate::support::words::Locale;

fn built_in(definition: &'static Definition) -> Builtin {
    Builtin::new(definition, Testdata::BuiltIn)
}

fn usual(definition: &'static Definition) -> Vec<Case> {
    let tests = TestSet::new(Arc::new(built_in(definition)), 5, Count::Exactly(USUAL_CASES));
    tests.unwrap().cases().unwrap().to_vec()
}

fn typed(case: &Case) -> &Typed {
    case.typed.as_ref().unwrap()
}

#[test]
fn the_stored_cases_alone_reject_every_modelled_mistake() {
    let mut survivors = Vec::new();
    for problem in ALL.iter().copied().map(built_in) {
        let cases = problem.stored_cases().unwrap().cases;
        for mistake in &problem.insight.mistakes {
            for variant in mistake.variants.clone() {
                let rejects =
                    |case: &Typed| case.instance.predict(&[variant]).is_wrong(case.answer);
                if !cases.iter().filter(|case| case.origin == Origin::Fixed).map(typed).any(rejects)
                {
                    survivors.push((problem.definition.number, mistake.name, variant));
                }
            }
        }
    }
    assert_eq!(survivors, []);
}

#[test]
fn with_no_mistake_each_model_agrees_with_its_solver() {
    for case in ALL.iter().flat_map(|problem| usual(problem)) {
        let expected = Prediction::Prints(case.expected.parse().unwrap());
        assert_eq!(typed(&case).instance.predict(&[]), expected, "{}", case.name);
    }
}

#[test]
fn a_usual_set_has_every_generator_no_repeat_and_few_cases_without_a_route() {
    for problem in ALL {
        let cases = usual(problem);
        for TypedGenerator { name, .. } in problem.generators {
            assert!(cases.iter().any(|case| case.name.starts_with(&format!("{name} ("))), "{name}");
        }
        assert!(cases.iter().map(|case| &case.input).all_unique());

        let generated = cases.iter().filter(|case| case.origin == Origin::Generated).collect_vec();
        assert_eq!(generated.len(), USUAL_CASES);
        let blank = generated.iter().filter(|case| case.has_blank_answer()).count();
        assert!(blank * 8 < generated.len(), "{blank} in {}", problem.number);
    }
}

#[test]
fn every_case_passes_its_solvers_strict_reader() {
    let passes = |name: &str, is_legal: fn(&[u8]) -> bool| {
        usual(find(name).unwrap()).iter().all(|case| is_legal(case.input.as_bytes()))
    };
    assert!(passes("17070", |input| ::pipe_move::Room::read_strict(input).is_ok()));
    assert!(passes("1577", |input| ::road_count::City::read_strict(input).is_ok()));
    assert!(passes("1600", |input| ::horse_monkey::Board::read_strict(input).is_ok()));
}

#[test]
fn no_reduction_is_larger_than_its_input() {
    let weight = |input: &str| {
        let numbers: Vec<usize> = input.split_whitespace().flat_map(str::parse).collect();
        (numbers.len(), numbers.iter().sum::<usize>())
    };
    for problem in ALL {
        for case in usual(problem).iter().filter(|case| case.input.len() < SMALL_INPUT) {
            for smaller in typed(case).instance.reductions().iter().map(|make| make().to_string()) {
                assert!(
                    smaller == *case.input || weight(&smaller) < weight(&case.input),
                    "{smaller}"
                );
            }
        }
    }
}

#[test]
fn an_equivalent_input_has_the_same_answer() {
    for case in ALL.iter().flat_map(|problem| usual(problem)) {
        for equivalent in typed(&case).instance.equivalents() {
            assert_eq!(equivalent.instance.solve(), typed(&case).answer);
        }
    }
}

#[rstest::rstest]
#[case("1 1\n2\n0 0 1 0\n1 0 0 0\n", &["a repeated road"])]
#[case("35 31\n0\n", &[])]
#[case("100 100\n2\n100 99 100 100\n99 100 100 100\n", &["counts past 63 bits on the way"])]
#[case("100 100\n2\n0 0 0 1\n0 0 1 0\n", &["counts past 63 bits on the way"])]
fn a_city_has_its_caveats(#[case] input: &str, #[case] caveats: &[&str]) {
    let read = find("1577").unwrap().read;
    let found = read(input.as_bytes()).unwrap().caveats();
    assert_eq!(found.iter().map(|caveat| caveat.name.get(Locale::En)).collect_vec(), caveats);
}

#[test]
fn a_generator_that_is_never_valid_is_an_error() {
    let make = |_: &mut _| (find("17070").unwrap().read)(b"2\n00\n00").unwrap();
    let generator = TypedGenerator {
        name: "too-small",
        about: Text::plain(String::new()),
        frequency: Frequency::Often,
        make,
    };
    let drawn = built_in(find("17070").unwrap()).draw(&generator, 1);
    assert!(drawn.is_err_and(|error| error.to_string().contains("too-small")));
}

#[rstest::rstest]
#[case("1577", "101 1 0", "N is 101, but must be from 1 to 100")]
#[case("1577", "100 100 0", "its answer is more than 9223372036854775807")]
#[case("1577", "1 1\n1\n0 0 1 1\n", "line 3, column 5")]
#[case("1600", "0 2 1 0 1", "the start or the goal is an obstacle")]
fn an_input_that_the_statement_rules_out_is_refused(
    #[case] name: &str,
    #[case] input: &str,
    #[case] cause: &str,
) {
    let problem = built_in(find(name).unwrap());
    let validated = <dyn Problem>::validate_one(&problem, "", Origin::User, input.as_bytes());
    assert!(
        validated.unwrap().is_err_and(|dropped| dropped.reason.get(Locale::En).contains(cause))
    );
}

#[test]
fn each_wrong_program_for_export_changes_the_accepted_one() {
    for Definition { programs, .. } in ALL {
        assert!(programs.wrong.iter().all(|edit| programs.accepted.contains(edit.right)));
    }
}

#[test]
fn a_folder_of_fixtures_is_read_and_checked() {
    let testdata = tempfile::tempdir().unwrap();
    let group = testdata.path().join("road-count/judge");
    fs::create_dir_all(&group).unwrap();
    fs::write(group.join("a.in"), "1 1\n0\n").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere", group.join(".#a.in")).unwrap();
    let load = || {
        Builtin::new(find("1577").unwrap(), Testdata::Folder(testdata.path().into()))
            .stored_cases()
            .map(|batch| batch.cases)
    };

    assert!(load().is_err_and(|error| error.to_string().contains("no .out file")));
    fs::write(group.join("a.out"), "3\n").unwrap();
    assert!(load().is_err_and(|error| error.to_string().contains("wrong .out file")));
    fs::write(group.join("a.out"), "2\r\n").unwrap();
    assert_eq!(load().unwrap()[0].name, "judge/a");
}
