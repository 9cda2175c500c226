//! Each kind of finding, on closures with one known fault.

use itertools::Itertools;
use rstest::rstest;

use crate::judge::testing::*;
use crate::judge::{Finding, Verdict};
use crate::problems::{self, Prediction};

/// What a program with the first variant of each of these mistakes prints.
fn mistaken(problem: &str, names: &[&str], input: &str) -> i64 {
    let mistakes =
        problems::find(problem).unwrap().mistakes.iter().filter(|it| names.contains(&it.name));
    let variants = mistakes.map(|mistake| (mistake.variants)().remove(0)).collect_vec();
    match instance(problem, input).predict(&variants.iter().collect_vec()) {
        Prediction::Prints(number) => number,
        other => panic!("{other:?}"),
    }
}

/// The answer to a city with only these of its roads.
fn with_roads(input: &str, keep: impl Fn(&mut Vec<&str>)) -> i128 {
    let mut roads = input.lines().skip(2).collect_vec();
    keep(&mut roads);
    right(
        "1577",
        &format!("{}\n{}\n{}", input.lines().next().unwrap(), roads.len(), roads.join("\n")),
    )
}

/// The answer to a board on which no move may land in the first column.
fn avoiding_the_first_column(input: &str) -> i128 {
    let mut numbers = numbers(input);
    let width = numbers[1];
    numbers[3..].iter_mut().step_by(width).skip(1).for_each(|cell| *cell = 1);
    right("1600", &numbers.iter().join(" "))
}

#[rstest]
#[case("17070", &["wall-on-goal"], "Likely mistake (wall-on-goal)")]
#[case("1577", &["marks-both-ends"], "Likely mistake (marks-both-ends)")]
#[case("17070", &["right-angle-turn", "first-row-past-a-wall"], "(right-angle-turn and first-row-past-a-wall)")]
#[case("1577", &["ends-taken-as-ordered", "32-bit-count"], "(ends-taken-as-ordered and 32-bit-count)")]
fn one_mistake_or_two_are_named(
    #[case] problem: &str,
    #[case] names: &[&str],
    #[case] phrase: &str,
) {
    let report = report_on(problem, |input| mistaken(problem, names, input));
    let message = said(&report, "known-mistake");
    assert!(message.contains(phrase), "{message}");
    assert_eq!(report.mistake().is_some(), names.len() == 1);
}

#[rstest]
#[case::constant("17070", |_: &str| 0, "It always prints 0")]
#[case::one_too_many("1600", |it: &str| Some(right("1600", it)).filter(|&it| it >= 0).map_or(-1, |it| it + 1), "exactly 1 too high")]
#[case::doubled("17070", |it: &str| 2 * right("17070", it), "exactly 2 times")]
#[case::not_square("1577", |it: &str| right("1577", it) / if numbers(it)[0] == numbers(it)[1] { 1 } else { 3 }, "Cities with N ≠ M: wrong on")]
#[case::never_jumps("1600", |it: &str| right("1600", &format!("0\n{}", it.split_once('\n').unwrap().1)), "Boards where a jump helps: wrong on")]
#[case::one_answer("1600", |it: &str| Some(right("1600", it)).filter(|&it| it != 201).unwrap_or(-1), "right answer = 201")]
#[case::first_column("1600", avoiding_the_first_column, "lands in the first column: wrong on")]
#[case::detours("1600", |it: &str| right("1600", it) + right("1600", it) / 5 * 2, "its answer is too large")]
#[case::order_of_roads("1577", |it: &str| with_roads(it, |roads| roads.truncate(1)), "listed in another order")]
fn a_pattern_is_found(
    #[case] problem: &str,
    #[case] program: fn(&str) -> i128,
    #[case] phrase: &str,
) {
    let message = said(&report_on(problem, program), "pattern");
    assert!(message.contains(phrase), "{message}");
}

#[rstest]
#[case::last_road("1577", |it: &str| with_roads(it, |roads| drop(roads.drain(..roads.len().saturating_sub(1)))), "only the last road")]
#[case::one_jump_more("1600", |it: &str| right("1600", &format!("{}\n{}", numbers(it)[0] + 1, it.split_once('\n').unwrap().1)), "one jump more")]
#[case::no_walls("17070", |it: &str| right("17070", &format!("{} {}", numbers(it)[0], "0 ".repeat(numbers(it)[0].pow(2)))), "no walls")]
fn a_nearby_input_is_found(
    #[case] problem: &str,
    #[case] program: fn(&str) -> i128,
    #[case] phrase: &str,
) {
    let report = report_on(problem, program);
    assert!(said(&report, "nearby-input").contains(phrase), "{}", said(&report, "nearby-input"));

    let nearby = report.findings.iter().find(|it| it.kind() == "nearby-input").unwrap();
    assert_eq!(
        report.counterexample.as_ref().unwrap().attempt.number(),
        Some(right(problem, &nearby.input().unwrap()))
    );
}

#[test]
fn a_route_that_ends_early_is_shown_on_a_board_with_room_for_walls() {
    // It stops on reaching the last column, in any row.
    let report = report_on("1600", |input| {
        let board = horse_monkey::Board::read(input.as_bytes()).unwrap();
        let (distances, last) = (board.distances().unwrap(), board.grid().last());
        let ends = board.grid().points().filter(|cell| cell.col == last.col);
        ends.filter_map(|cell| distances.get(cell)).min().map_or(-1, |moves| moves as i64)
    });
    assert!(said(&report, "lone-route").contains("there is no route"));
}

#[rstest]
fn failures_at_random_get_no_lead_that_claims_a_rule(
    #[values("17070", "1577", "1600")] problem: &str,
    #[values(2, 3, 7)] one_in: u64,
) {
    let report = report_on(problem, |input| {
        let hash = input.bytes().fold(one_in, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        }) >> 40;
        right(problem, input) + if hash % one_in == 0 { 1 + i128::from(hash / 8 % 3) } else { 0 }
    });
    assert_eq!([said(&report, "known-mistake"), said(&report, "nearby-input")], ["", ""]);
    assert!(!said(&report, "pattern").contains("wrong on"), "{}", said(&report, "pattern"));
}

#[rstest]
#[case("17070", "some-directions-at-goal", 1, 0)]
#[case("17070", "diagonal-checks-too-few-cells", 0, 1)]
#[case("1577", "ends-taken-as-ordered", 0, 1)]
fn one_route_comes_to_decide(
    #[case] problem: &str,
    #[case] name: &str,
    #[case] routes: i128,
    #[case] least_printed: i128,
) {
    let report = report_on(problem, |input| mistaken(problem, &[name], input));
    let Some(Finding::LoneRoute { attempt, .. }) =
        report.findings.iter().find(|it| it.kind() == "lone-route")
    else {
        panic!("no lone route");
    };
    assert_eq!(
        (attempt.case.expected.number(), attempt.number().unwrap().min(1)),
        (routes, least_printed)
    );
}

#[test]
fn the_move_that_decides_is_named() {
    // The first variant has lost the jump of one down and two right.
    let report = report_on("1600", |input| mistaken("1600", &["jump-table-slip"], input));
    assert!(said(&report, "pattern").contains("the move ↓→→"), "{}", said(&report, "pattern"));
}

#[rstest]
#[case::every_route(|side: f64| 3.3_f64.powf(side) / 3e6, true)]
#[case::endless_loop(|side: f64| if side > 11.0 { 1e6 } else { 0.0 }, false)]
fn a_time_out_follows_the_routes_only_if_the_time_grows(
    #[case] seconds: fn(f64) -> f64,
    #[case] follows: bool,
) {
    let solution = plain(|request| {
        taking(
            seconds(numbers(request.input)[0] as f64),
            printing(right("17070", request.input)),
            request,
        )
    });
    let report = report("17070", &solution);
    assert_eq!(report.verdict, Verdict::TimeLimit);
    assert_eq!(said(&report, "pattern").contains("follows the number of routes"), follows);
}
