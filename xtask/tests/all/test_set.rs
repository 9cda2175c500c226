//! Holding the test set to account.

use xtask::problems::ALL;
use xtask::test_set;

#[test]
fn the_stored_judge_fixtures_alone_reject_every_modelled_mistake() {
    let mut survivors = Vec::new();
    for &problem in ALL {
        let cases = test_set::stored(problem).unwrap();
        for mistake in problem.mistakes() {
            let is_rejected = |variant: &usize| {
                let mut fixtures = cases.iter().filter(|case| case.name.starts_with("judge/"));
                fixtures.any(|case| (mistake.model)(&case.input, *variant).is_wrong(&case.expected))
            };
            survivors.extend(
                (0..mistake.variants).filter(|it| !is_rejected(it)).map(|it| (mistake.name, it)),
            );
        }
    }
    assert_eq!(survivors, []);
}

#[test]
fn a_default_run_has_every_shape_and_few_cases_without_a_route() {
    for &problem in ALL {
        let cases = test_set::generated(problem, 5, test_set::USUAL_COUNT);
        for shape in problem.shapes() {
            assert!(
                cases.iter().any(|case| case.name.starts_with(&format!("shape {},", shape.name))),
                "{}",
                shape.name
            );
        }
        let blank =
            cases.iter().filter(|case| ["0", "-1"].contains(&case.expected.as_str())).count();
        assert!(blank * 8 < cases.len(), "{blank} in {}", problem.facts().name);
    }
}

#[test]
fn no_reduction_is_larger_than_its_input() {
    for &problem in ALL {
        for case in
            test_set::generated(problem, 2, 80).into_iter().filter(|case| case.input.len() < 400)
        {
            let weight = |input: &str| {
                (
                    input.split_whitespace().count(),
                    xtask::problems::numbers(input).iter().sum::<usize>(),
                )
            };
            for smaller in problem.reductions(&case.input).iter().map(|reduction| reduction()) {
                assert!(
                    smaller == case.input || weight(&smaller) < weight(&case.input),
                    "{}\n{smaller}",
                    case.input
                );
            }
        }
    }
}
