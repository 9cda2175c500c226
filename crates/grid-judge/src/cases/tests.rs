//! Holding the test set to account.

use std::fs;

use itertools::Itertools;

use super::*;
use crate::problems::{self, ALL, Frequency, Prediction, Shape};

fn usual(problem: &'static Problem) -> Vec<Case> {
    TestSet::new(problem, &Fixtures::BuiltIn, 5, generated::USUAL_COUNT).unwrap().cases
}

#[test]
fn the_stored_cases_alone_reject_every_modelled_mistake() {
    let mut survivors = Vec::new();
    for problem in ALL {
        let cases = Fixtures::BuiltIn.cases(problem).unwrap();
        for mistake in problem.mistakes {
            for (index, variant) in (mistake.variants)().iter().enumerate() {
                let rejects =
                    |case: &Case| case.instance.predict(&[variant]).is_wrong(case.expected);
                if !cases.iter().filter(|case| case.origin == Origin::Fixture).any(rejects) {
                    survivors.push((problem.number, mistake.name, index));
                }
            }
        }
    }
    assert_eq!(survivors, []);
}

#[test]
fn with_no_rule_bent_each_model_agrees_with_its_solver() {
    for problem in ALL {
        for case in usual(problem) {
            let expected = Prediction::Prints(case.expected.number() as i64);
            assert_eq!(case.instance.predict(&[]), expected, "{}", case.name);
        }
    }
}

#[test]
fn a_usual_set_has_every_shape_no_repeat_and_few_cases_without_a_route() {
    for problem in ALL {
        let cases = usual(problem);
        for shape in problem.shapes {
            assert!(
                cases.iter().any(|it| it.origin == Origin::Generated(shape.name)),
                "{}",
                shape.name
            );
        }
        assert!(cases.iter().map(|case| &case.input).all_unique());

        let generated =
            cases.iter().filter(|it| matches!(it.origin, Origin::Generated(_))).collect_vec();
        assert_eq!(generated.len(), generated::USUAL_COUNT);
        let blank = generated.iter().filter(|case| !case.expected.has_route()).count();
        assert!(blank * 8 < generated.len(), "{blank} in {}", problem.number);
    }
}

#[test]
fn every_case_passes_its_solvers_strict_reader() {
    let passes = |name: &str, is_legal: fn(&[u8]) -> bool| {
        usual(problems::find(name).unwrap()).iter().all(|case| is_legal(case.input.as_bytes()))
    };
    assert!(passes("17070", |input| pipe_move::Room::read_strict(input).is_ok()));
    assert!(passes("1577", |input| road_count::City::read_strict(input).is_ok()));
    assert!(passes("1600", |input| horse_monkey::Board::read_strict(input).is_ok()));
}

#[test]
fn no_reduction_is_larger_than_its_input() {
    let weight = |input: &str| {
        let numbers: Vec<usize> = input.split_whitespace().flat_map(str::parse).collect();
        (numbers.len(), numbers.iter().sum::<usize>())
    };
    for problem in ALL {
        for case in usual(problem).iter().filter(|case| case.input.len() < SMALL_INPUT) {
            for smaller in case.instance.reductions().iter().map(|make| make().to_string()) {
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
        for equivalent in case.instance.equivalents() {
            assert_eq!(equivalent.instance.solve(), case.expected);
        }
    }
}

#[rstest::rstest]
#[case("1 1\n2\n0 0 1 0\n1 0 0 0\n", &[Caveat::RepeatedRoad])]
#[case("35 31\n0\n", &[])]
#[case("100 100\n2\n100 99 100 100\n99 100 100 100\n", &[Caveat::CountsPass63Bits])]
#[case("100 100\n2\n0 0 0 1\n0 0 1 0\n", &[Caveat::CountsPass63Bits])]
fn a_city_has_its_caveats(#[case] input: &str, #[case] caveats: &[Caveat]) {
    let read = problems::find("1577").unwrap().read;
    assert_eq!(read(input.as_bytes()).unwrap().caveats(), caveats);
}

#[test]
fn a_shape_that_is_never_legal_is_an_error() {
    let problem = problems::find("17070").unwrap();
    let make = |_: &mut _| (problems::find("17070").unwrap().read)(b"2\n00\n00").unwrap();
    let shape = Shape { name: "too-small", about: "", frequency: Frequency::Often, make };
    assert!(
        generated::of_shape(problem, &shape, 1)
            .is_err_and(|it| it.to_string().contains("too-small"))
    );
}

#[test]
fn a_folder_of_fixtures_is_read_and_checked() {
    let testdata = tempfile::tempdir().unwrap();
    let group = testdata.path().join("road-count/judge");
    fs::create_dir_all(&group).unwrap();
    fs::write(group.join("a.in"), "1 1\n0\n").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere", group.join(".#a.in")).unwrap();
    let load = || Fixtures::Folder(testdata.path().into()).cases(problems::find("1577").unwrap());

    assert!(load().is_err_and(|error| error.to_string().contains("no .out file")));
    fs::write(group.join("a.out"), "3\n").unwrap();
    assert!(load().is_err_and(|error| error.to_string().contains("wrong .out file")));
    fs::write(group.join("a.out"), "2\r\n").unwrap();
    assert_eq!(load().unwrap()[0].name, "judge/a");
}
