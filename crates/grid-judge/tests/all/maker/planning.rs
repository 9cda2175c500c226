//! The maker's grammar, bounds and planners. Every expected value is from a validator's source.

use std::collections::{BTreeMap, BTreeSet};

use grid_judge::problem::maker::{AUTHORS, Grammar, Order, Plan, Rule, SHAPES, Setting, Trace};
use itertools::Itertools;
use rstest::rstest;

use super::recorded::Validator::{self, Sums, Totals, Tree, Walls};
use super::recorded::{ROW, Recorded};

/// The plan for the large input whose case has this `name`, with each size at its bound.
fn shaped(recorded: &Recorded, name: &str) -> Plan {
    let grammar = recorded.grammar();
    let shape = SHAPES.into_iter().find(|shape| shape.name == name).unwrap();
    grammar.shaped_plan(shape, &recorded.bounds(&grammar), 1.0, 0)
}

#[rstest]
#[case(Sums, &["N", "Q"], &["N"], None)]
#[case(Tree, &["N"], &["N"], None)]
#[case(Walls, &["R", "C"], &[], None)]
#[case(Totals, &["T", "N"], &[], Some("T"))]
fn probes_tell_which_numbers_count_a_list_or_bound_an_index(
    #[case] validator: Validator,
    #[case] counts: &[&str],
    #[case] bounds: &[&str],
    #[case] test_count: Option<&str>,
) {
    let recorded = Recorded::of(validator);
    let calls = |names: &[&str]| BTreeSet::from_iter(names.iter().map(|name| recorded.call(name)));
    let found = recorded.grammar().distribution(Vec::new());
    assert_eq!((found.counts, found.bounds), (calls(counts), calls(bounds)));
    assert_eq!(found.test_count, test_count.map(|name| recorded.call(name)));
}

#[rstest]
#[case(Sums, &[("N", 5000), ("Q", 3000)])]
#[case(Tree, &[("N", 4000)])]
#[case(Walls, &[("R", 300), ("C", 300)])]
#[case(Totals, &[("T", 10), ("N", 20)])]
fn the_stated_bounds_are_found(#[case] validator: Validator, #[case] stated: &[(&str, i64)]) {
    let recorded = Recorded::of(validator);
    let stated = stated.iter().map(|&(name, bound)| (recorded.call(name), bound));
    assert_eq!(recorded.bounds(&recorded.grammar()).stated, BTreeMap::from_iter(stated));
}

#[rstest]
#[case(Sums, 1.0, &[("N", 5000), ("Q", 3000)])]
#[case(Sums, 0.25, &[("N", 1250), ("Q", 750)])]
#[case(Tree, 1.0, &[("N", 4000)])]
#[case::the_area_is_bounded(Walls, 1.0, &[("R", 100), ("C", 100)])]
#[case::one_test_case(Totals, 1.0, &[("T", 1), ("N", 20)])]
fn a_large_input_has_each_size_at_a_share_of_its_bound(
    #[case] validator: Validator,
    #[case] share: f64,
    #[case] sizes: &[(&str, i64)],
) {
    let recorded = Recorded::of(validator);
    let grammar = recorded.grammar();
    let plan = grammar.shaped_plan(AUTHORS, &recorded.bounds(&grammar), share, 0);
    for &(name, size) in sizes {
        assert_eq!(recorded.value(&plan, name), size, "{name}");
    }
}

#[rstest]
#[case(Walls, "grown/largest-R-alone", ("R", 300), ("C", 33))]
#[case(Walls, "grown/largest-C-alone", ("C", 300), ("R", 33))]
#[case(Totals, "grown/most-test-cases", ("T", 10), ("N", 19))]
fn one_size_reaches_its_bound_while_the_other_stays_small(
    #[case] validator: Validator,
    #[case] case: &str,
    #[case] (large, bound): (&str, i64),
    #[case] (small, most): (&str, i64),
) {
    let recorded = Recorded::of(validator);
    let grammar = recorded.grammar();
    let proposals = grammar.lopsided_plans(&recorded.bounds(&grammar), 0);
    let plan = &proposals.iter().find(|proposal| proposal.name == case).unwrap().plan;
    assert_eq!(recorded.value(plan, large), bound);
    assert!(recorded.value(plan, small) <= most);
}

#[test]
fn the_ends_of_a_range_stay_in_order_and_are_no_edge() {
    let sums = Recorded::of(Sums);
    let plan = shaped(&sums, "grown/highest-values");
    let at_least_l = Setting::Order(Order { other: sums.call("l"), sign: 1, gap: 0 });
    assert!(plan.settings.contains(&(sums.call("r"), at_least_l)), "{plan}");
    let widest = (&Rule::Low(0, 0), &Rule::High(0, 0));
    assert_eq!((sums.rule(&plan, "l"), sums.rule(&plan, "r")), widest);
    assert!(!sums.grammar().has_a_graph());
}

#[test]
fn every_large_tree_is_drawn_edge_by_edge() {
    let tree = Recorded::of(Tree);
    for shape in SHAPES {
        let plan = shaped(&tree, shape.name);
        let first_end = tree.rule(&plan, "u");
        assert!(matches!(first_end, Rule::Edge { other, .. } if *other == tree.call("v")));
        assert_eq!(tree.rule(&plan, "v"), &Rule::OtherEnd);
    }
}

#[test]
fn a_board_has_rows_of_its_width_and_one_start() {
    let walls = Recorded::of(Walls);
    let plan = shaped(&walls, AUTHORS.name);
    // The alphabet is sorted: `#`, `.`, `S`.
    let start = vec![2];
    let width = Setting::LengthOf(walls.call("C"));
    for setting in [width, Setting::Marks(start.clone()), Setting::Excluded(start)] {
        assert!(plan.settings.contains(&(walls.call(ROW), setting)), "{plan}");
    }
}

#[rstest]
fn small_plans_start_from_the_lowest_sizes_and_depend_only_on_their_seed(
    #[values(Sums, Tree, Totals)] validator: Validator,
) {
    let recorded = Recorded::of(validator);
    let grammar = recorded.grammar();
    let first = grammar.small_plan(1, 0, &[]);
    assert_eq!(recorded.rule(&first, "N"), &Rule::Low(0, 0));

    let plans = |seed: u64| (0..64).map(|index| grammar.small_plan(seed, index, &[])).join("");
    assert_eq!(plans(1), plans(1));
    assert_ne!(plans(1), plans(2));
}

#[test]
fn small_plans_try_the_constants_that_are_within_bounds() {
    let sums = Recorded::of(Sums);
    let grammar = sums.grammar();
    let mut picked = BTreeSet::<i64>::new();
    for index in 0..400 {
        let plan = grammar.small_plan(1, index, &[10_007, 1_000_000_007]);
        if let Rule::Pick(values) = sums.rule(&plan, "a") {
            picked.extend(values);
        }
    }
    assert!(picked.is_superset(&[10_006, 10_007, 10_008].into()), "{picked:?}");
    assert!(picked.iter().all(|value| (1..=1_000_000).contains(value)), "{picked:?}");
}

#[rstest]
#[case(1, true)]
#[case(2, false)]
fn a_list_of_one_is_an_edge_case(#[case] n: i64, #[case] is_an_edge_case: bool) {
    let sums = Recorded::of(Sums);
    let mut plan = Plan::default();
    for (name, value) in [("N", n), ("Q", 2), ("a", 5), ("l", 1), ("r", 1)] {
        plan.draw(sums.call(name), Rule::fixed(value));
    }
    assert_eq!(sums.grammar().is_an_edge_case(&sums.probe(&plan).summary), is_an_edge_case);
}

#[test]
fn counted_test_cases_come_apart_as_inputs_of_one() {
    let totals = Recorded::of(Totals);
    let text = totals.examples[0].text();
    let cases = text.lines().skip(1).tuples().map(|(n, digits)| format!("1\n{n}\n{digits}\n"));
    assert_eq!(totals.grammar().test_cases(&totals.examples[0]), cases.collect_vec());
}

#[test]
fn rounds_come_apart_each_with_the_terminator() {
    // The validator reads one number a line, until that is 0.
    let trace = |numbers: &[i64]| {
        let lines = numbers.iter().map(|number| format!("t 0 {number}\nn\n")).join("");
        Trace::parse(&format!("b 0 0 99 N\n{lines}.\n")).unwrap()
    };
    let grammar = Grammar::of(&[trace(&[4, 0]), trace(&[7, 2, 0])]);
    assert_eq!(grammar.test_cases(&trace(&[5, 8, 0])), ["5\n0\n", "8\n0\n"]);
}
