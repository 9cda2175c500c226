//! Each kind of finding, on closures with one known fault.

use itertools::Itertools;
use rstest::rstest;

use super::wrong_programs::{monkey, monkey_by_table, pipe, pipe_by_queue, road, road_in_doubles};
use super::*;
use grid_judge::judging::examiner::Verdict;
use grid_judge::judging::explain::Finding;
use grid_judge::judging::pipeline::may_solve_another_problem;
use grid_judge::language::solution::Run;
use grid_judge::process::Termination;

fn mistaken(problem: &str, mistakes: &[&str], input: &str) -> i64 {
    match problem {
        "1600" => monkey(input, mistakes),
        "1577" => road(input, mistakes),
        _ => pipe(input, mistakes),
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

/// The answer if the monkey may also use the row below the board.
fn with_a_row_below(input: &str) -> i64 {
    let mut numbers = numbers(input);
    numbers[2] += 1;
    numbers.extend(vec![0; numbers[1]]);
    monkey(&numbers.iter().join(" "), &["goal a row up"])
}

#[rstest]
#[case("1600", &["one flag"], &["one-visited-flag"])]
#[case("1600", &["two flags"], &["has-jumped-flag"])]
#[case("1600", &["reads h first"], &["w-and-h-swapped"])]
#[case("1600", &["used <= k"], &["k-off-by-one"])]
#[case("1600", &["wants all jumps"], &["exactly-k-jumps"])]
#[case("1600", &["a wrong sign"], &["jump-table-slip"])]
#[case("1600", &["never back"], &["only-right-and-down"])]
#[case("1600", &["must move"], &["start-is-goal"])]
#[case("1600", &["table[0][0] = 1"], &["start-is-goal"])]
#[case("1600", &["INF = w + h"], &["small-infinity"])]
#[case("1600", &["INF = 200"], &["small-infinity"])]
#[case("1600", &["at most 29 jumps"], &["thirty-layers"])]
#[case("1600", &["marks seen[used]"], &["old-layer"])]
#[case("1600", &["lands anywhere"], &["lands-on-an-obstacle"])]
#[case("1600", &["[[False] * k] * w"], &["aliased-rows"])]
#[case("1600", &["four jumps"], &["jump-table-slip"])]
#[case("1600", &["r == w - 1"], &["w-and-h-swapped"])]
#[case("1600", &["prints INF"], &["no-minus-one"])]
#[case("1600", &["seen[is_jump]"], &["has-jumped-flag"])]
#[case("1600", &["else steps"], &["jumps-first"])]
#[case("1600", &["if used < k: all moves"], &["steps-need-a-jump-left"])]
#[case("1600", &["global k"], &["shared-jump-count"])]
#[case("1600", &["one jump is free"], &[])]
#[case("17070", &["above unchecked"], &["diagonal-checks-too-few-cells"])]
#[case("17070", &["above unchecked after down"], &["diagonal-checks-too-few-cells"])]
#[case("17070", &["turns right from down"], &["right-angle-turn"])]
#[case("17070", &["goal unchecked"], &["wall-on-goal"])]
#[case("17070", &["never arrives rightwards"], &["some-directions-at-goal"])]
#[case("17070", &["above unchecked", "turns right from down"], &["diagonal-checks-too-few-cells", "right-angle-turn"])]
#[case("17070", &["arrives before any check"], &["wall-on-goal"])]
#[case("17070", &["never down twice"], &["missing-push"])]
#[case("17070", &["never down twice", "turns right from down"], &["right-angle-turn", "missing-push"])]
#[case("17070", &["never down twice", "down from right, for j in 3..=n"], &["right-angle-turn", "missing-push"])]
#[case("17070", &["starts at the tail"], &["wrong-start"])]
#[case("17070", &["read from 0"], &["walls-shifted"])]
#[case("17070", &["j < N"], &["last-line-unread"])]
#[case("17069", &["unsigned"], &["32-bit-count"])]
#[case("1577", &["one direction"], &["ends-taken-as-ordered"])]
#[case("1577", &["closes the road after (a, b)"], &["ends-taken-as-ordered"])]
#[case("1577", &["a road along y clears the mark"], &["one-mark-a-crossing"])]
#[case("1577", &["marks ends"], &["marks-both-ends"])]
#[case("1577", &["one direction", "int"], &["ends-taken-as-ordered", "32-bit-count"])]
fn a_wrong_program_gets_a_true_counterexample_and_its_mistakes(
    #[case] problem: &str,
    #[case] mistakes: &[&str],
    #[case] names: &[&str],
) {
    let report = report_on(problem, |input| mistaken(problem, mistakes, input));
    let case = &report.counterexample.as_ref().unwrap().attempt.case;
    assert_eq!(*case.expected, mistaken(problem, &[], &case.input).to_string());
    assert_ne!(*case.expected, mistaken(problem, mistakes, &case.input).to_string());

    let message = said(&report, "known-mistake");
    assert_eq!(message.is_empty(), names.is_empty(), "{message}");
    assert!(
        names.is_empty() || message.contains(&format!("({})", names.join(" and "))),
        "{message}"
    );
    assert_eq!(report.mistake().is_some(), names.len() == 1);
}

#[rstest]
#[case("1600", &[])]
#[case("1577", &[])]
#[case::too_small_for_an_overflow("17070", &["unsigned"])]
fn a_right_program_is_accepted_with_no_finding(#[case] problem: &str, #[case] mistakes: &[&str]) {
    let report = report_on(problem, |input| mistaken(problem, mistakes, input));
    assert_eq!((report.verdict, report.findings.len()), (Verdict::Accepted, 0));
}

#[rstest]
#[case("1600", monkey_by_table, "old-layer")]
#[case("1600", with_a_row_below, "leaves-the-board")]
#[case("17070", pipe_by_queue, "counts-in-queue-order")]
fn a_mistake_of_another_method_is_named(
    #[case] problem: &str,
    #[case] program: fn(&str) -> i64,
    #[case] name: &str,
) {
    assert_eq!(report_on(problem, program).mistake().unwrap(), name);
}

#[test]
fn mistakes_that_print_no_wrong_integer_are_named() {
    assert_eq!(report_on("1577", road_in_doubles).mistake().unwrap(), "floating-point-count");

    let short_arrays = plain(|request| match numbers(request.input)[..2] {
        [100, _] | [_, 100] => Run { termination: Termination::Exit(1), ..printing("") },
        _ => printing(road(request.input, &[])),
    });
    assert_eq!(report("1577", &short_arrays).mistake().unwrap(), "array-of-100");
}

#[rstest]
#[case("17070", |it: &str| pipe(it, &[]) % 10_007)]
#[case("1600", |_: &str| -1)]
fn a_fault_that_is_not_modelled_gets_no_name(
    #[case] problem: &str,
    #[case] program: fn(&str) -> i64,
) {
    assert_eq!(said(&report_on(problem, program), "known-mistake"), "");
}

#[test]
fn a_failure_on_repeated_roads_alone_has_its_caveat() {
    let report = report_on("1577", |input| road(input, &["toggles"]));
    assert!(report.counterexample.as_ref().unwrap().attempt.case.input.starts_with("1 1\n2\n"));
    assert!(said(&report, "caveat").contains("may not have tried it. Every case without"));
}

#[test]
fn a_label_before_the_right_answer_is_extra_output() {
    let report = report_on("17070", |input| format!("count = {}", pipe(input, &[])));
    assert!(said(&report, "extra-output").contains("The last word was the right answer"));

    let message = said(&report_on("17070", |_| "[0, 0] [0, 1]"), "extra-output");
    assert!(message.contains("It printed 4 words") && !message.contains("was the right answer"));
}

#[rstest]
#[case::another_problem(|input: &str| format!("{} {}", input.len(), input.len()), true)]
#[case::debug_output(|input: &str| format!("count = {}", pipe(input, &[])), false)]
#[case::one_too_many(|input: &str| (pipe(input, &[]) + 1).to_string(), false)]
fn another_problem_is_suspected_only_if_nothing_fits_this_one(
    #[case] program: fn(&str) -> String,
    #[case] is_suspected: bool,
) {
    let (tests, solution) = (tests("17070"), plain(|request| printing(program(request.input))));
    let report = report("17070", &solution);
    let suspected = may_solve_another_problem(tests, &solution, &settings(tests), &report);
    assert_eq!(suspected.unwrap(), is_suspected);
}

#[rstest]
#[case::constant("17070", |_: &str| 0, "It printed 0 on each of the")]
#[case::one_too_many("1600", |it: &str| Some(right("1600", it)).filter(|&it| it >= 0).map_or(-1, |it| it + 1), "exactly 1 too high")]
#[case::doubled("17070", |it: &str| 2 * right("17070", it), "exactly 2 times")]
#[case::not_square("1577", |input: &str| right("1577", input) / if numbers(input)[0] == numbers(input)[1] { 1 } else { 3 }, "Cities with N ≠ M: wrong on")]
#[case::never_jumps("1600", |input: &str| right("1600", &format!("0\n{}", input.split_once('\n').unwrap().1)), "Boards where a jump helps: wrong on")]
#[case::no_jumps("1600", |input: &str| match (numbers(input)[0], right("1600", input)) { (0, moves @ 1..) => moves - 1, (_, moves) => moves }, "Inputs with K = 0: wrong on")]
#[case::one_answer("1600", |it: &str| Some(right("1600", it)).filter(|&it| it != 201).unwrap_or(-1), "right answer = 201")]
#[case::first_column("1600", avoiding_the_first_column, "lands in the first column: wrong on")]
#[case::detours("1600", |input: &str| right("1600", input) + right("1600", input) / 5 * 2, "its answer is too large")]
#[case::order_of_roads("1577", |input: &str| with_roads(input, |roads| roads.truncate(1)), "listed in another order")]
fn a_pattern_is_found(
    #[case] problem: &str,
    #[case] program: fn(&str) -> i128,
    #[case] phrase: &str,
) {
    let message = said(&report_on(problem, program), "pattern");
    assert!(message.contains(phrase), "{message}");
}

#[rstest]
#[case::last_road("1577", |input: &str| with_roads(input, |roads| drop(roads.drain(..roads.len().saturating_sub(1)))), "only the last road")]
#[case::one_jump_more("1600", |input: &str| right("1600", &format!("{}\n{}", numbers(input)[0] + 1, input.split_once('\n').unwrap().1)), "one jump more")]
#[case::no_walls("17070", |input: &str| right("17070", &format!("{} {}", numbers(input)[0], "0 ".repeat(numbers(input)[0].pow(2)))), "no walls")]
fn a_nearby_input_is_found(
    #[case] problem: &str,
    #[case] program: fn(&str) -> i128,
    #[case] phrase: &str,
) {
    let report = report_on(problem, program);
    assert!(said(&report, "nearby-input").contains(phrase), "{}", said(&report, "nearby-input"));

    let nearby = report.findings.iter().find(|finding| finding.kind() == "nearby-input").unwrap();
    assert_eq!(
        report.counterexample.as_ref().unwrap().attempt.number(),
        Some(right(problem, &nearby.input().unwrap()))
    );
}

#[test]
fn a_route_that_ends_early_is_shown_on_a_board_with_room_for_walls() {
    // This solution stops on reaching the last column, in any row.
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
#[case("17070", "never arrives rightwards", 1, 0)]
#[case("17070", "above unchecked", 0, 1)]
#[case("1577", "one direction", 0, 1)]
fn one_route_comes_to_decide(
    #[case] problem: &str,
    #[case] name: &str,
    #[case] routes: i128,
    #[case] least_printed: i128,
) {
    let report = report_on(problem, |input| mistaken(problem, &[name], input));
    let Some(Finding::LoneRoute { attempt, .. }) =
        report.findings.iter().find(|finding| finding.kind() == "lone-route")
    else {
        panic!("no lone route");
    };
    assert_eq!(
        (attempt.case.expected.parse().unwrap(), attempt.number().unwrap().min(1)),
        (routes, least_printed)
    );
}

#[test]
fn the_move_that_decides_is_named() {
    // This solution lacks the jump of one down and two right.
    let report = report_on("1600", |input| mistaken("1600", &["a wrong sign"], input));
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

    let usual_causes = &report.problem.insight().unwrap().statement.performance_hint;
    assert_eq!(report.hint(report.failure().unwrap()).as_ref(), Some(usual_causes));
}

#[test]
fn two_time_outs_are_explained_once() {
    let solution = plain(|request| {
        let sides = (numbers(request.input)[1] + numbers(request.input)[2]).min(40);
        let seconds = if sides == 2 { 1e6 } else { 2_f64.powf(sides as f64) / 1e6 };
        taking(seconds, printing(right("1600", request.input)), request)
    });

    let report = report("1600", &solution);
    assert!(report.second_failure().is_some());
    assert_eq!(said(&report, "pattern").matches("follows the number of routes").count(), 1);
}

#[rstest]
#[case::silent_on_both("", "in the same way")]
#[case::silent_on_the_second("-1", "perhaps for another reason: Wrong answer")]
fn an_edge_case_is_blamed_only_if_it_fails_in_its_own_way(
    #[case] on_one_cell: &str,
    #[case] phrase: &str,
) {
    let report = report_on("1600", |input| match numbers(input)[..3] {
        [_, 1, 1] => on_one_cell.to_owned(),
        [(2..), ..] => String::new(),
        _ if on_one_cell.is_empty() => String::new(),
        _ => right("1600", input).to_string(),
    });
    assert!(said(&report, "pattern").contains(phrase), "{}", said(&report, "pattern"));
}

#[test]
fn debug_output_is_not_put_down_to_an_edge_case() {
    let report = report_on("1600", |input| format!("visiting 0 0\n{}", right("1600", input)));
    assert_eq!(report.leads().next().unwrap().kind(), "extra-output");
    assert!(said(&report, "pattern").contains("in the same way"));
}

#[test]
fn having_a_route_is_no_pattern() {
    let message = said(&report_on("17070", |_| 0), "pattern");
    assert!(message.contains("It printed 0") && !message.contains("have a route"), "{message}");
}

#[test]
fn a_fault_on_one_cell_is_not_put_down_to_the_width() {
    let report = report_on("1600", |input| monkey(input, &["must move"]));
    let message = said(&report, "pattern");
    assert!(message.contains("Boards of a single cell: wrong on"), "{message}");
    assert!(report.second_failure().is_none());
}

#[rstest]
fn no_jump_is_blamed_for_a_fault_that_is_not_its_own(
    #[values("marks seen[used]", "four jumps", "one flag")] mistake: &str,
) {
    let report = report_on("1600", |input| monkey(input, &[mistake]));
    let message = said(&report, "pattern") + &said(&report, "lone-route");
    assert!(!message.contains('→') && !message.contains('←'), "{message}");
}

#[test]
fn a_named_mistake_is_not_put_down_to_rows_and_columns() {
    let report = report_on("1600", |input| monkey(input, &["a wrong sign"]));
    assert!(!said(&report, "pattern").contains("swapped"), "{}", said(&report, "pattern"));
}

#[test]
fn an_edge_case_does_not_hide_the_main_fault() {
    let stays_put =
        |input: &str| if numbers(input)[0] == 0 { -1 } else { monkey(input, &["must move"]) };
    let report = report_on("1600", stays_put);
    assert_eq!(&*report.counterexample.as_ref().unwrap().attempt.case.input, "0\n1 1\n0\n");
    assert_eq!(numbers(&report.second_failure().unwrap().case.input).iter().sum::<usize>(), 3);

    let slow = plain(|request| {
        let seconds = if request.input.len() > 2000 { 1e6 } else { 0.0 };
        taking(seconds, printing(monkey(request.input, &["must move"])), request)
    });
    assert_eq!(self::report("1600", &slow).second_failure().unwrap().verdict, Verdict::TimeLimit);
}

#[rstest]
#[case::only_the_second(0, "On the second input: It ended with exit status 3.")]
#[case::both_alike(3, "It ended with exit status 3.")]
fn a_crash_on_the_second_input_is_told_once(#[case] on_one_cell: i32, #[case] message: &str) {
    let solution = plain(|request| {
        let status = match numbers(request.input)[..3] {
            [_, 1, 1] => on_one_cell,
            [30, ..] => 3,
            _ => 0,
        };
        let answer = monkey(request.input, &["must move"]);
        Run { termination: Termination::Exit(status), ..printing(answer) }
    });
    assert_eq!(said(&report("1600", &solution), "crash"), message);
}

#[test]
fn a_memo_in_which_zero_is_unknown_runs_out_of_time_with_no_caveat() {
    // Every crossing with a count of 0 is worked out anew, once for each route through it.
    for shut_in in ["0 0 0 1", "30 29 30 30"] {
        let solution = plain(|request| {
            let is_hopeless = numbers(request.input)[..2].iter().all(|&side| side >= 25)
                && request.input.contains(shut_in)
                && road(request.input, &[]) == 0;
            taking(if is_hopeless { 1e6 } else { 0.0 }, printing(road(request.input, &[])), request)
        });
        let report = report("1577", &solution);
        assert_eq!((report.verdict, said(&report, "caveat")), (Verdict::TimeLimit, String::new()));
    }
}

#[test]
fn an_overflow_is_put_at_its_power_of_two() {
    let message = said(&report_on("1577", |input| road(input, &["int"])), "pattern");
    assert!(message.contains("a right answer ≥ 2^31:"), "{message}");
}

#[test]
fn the_same_seed_gives_the_same_findings_however_long_runs_take() {
    let findings = |seconds: f64| {
        let solution = plain(|request| {
            taking(seconds, printing(monkey(request.input, &["one flag"])), request)
        });
        let report = report("1600", &solution);
        ["known-mistake", "pattern", "nearby-input", "lone-route"].map(|kind| said(&report, kind))
    };
    assert_eq!(findings(0.0), findings(0.005));
}

#[test]
fn a_result_that_changes_from_run_to_run_is_only_called_unsteady() {
    let runs = std::sync::atomic::AtomicUsize::new(0);
    let noise = || runs.fetch_add(1, std::sync::atomic::Ordering::Relaxed) % 3 / 2;
    let solution = plain(|request| printing(road(request.input, &[]) + noise() as i64));
    let report = report("1577", &solution);
    assert_eq!(report.findings.iter().map(Finding::kind).collect_vec(), ["pattern"]);
    assert!(said(&report, "pattern").contains("gave another result"));
}

#[rstest]
#[case(true, 0, "pattern", "had printed the right answer")]
#[case(false, 30_000, "extra-output", "to stderr")]
fn a_program_that_does_not_end_is_told_what_it_did(
    #[case] answers: bool,
    #[case] stderr: usize,
    #[case] kind: &str,
    #[case] phrase: &str,
) {
    let solution = plain(|request| {
        let stdout = if answers { road(request.input, &[]).to_string() } else { String::new() };
        Run { termination: Termination::Idle, stderr: "x".repeat(stderr), ..printing(stdout) }
    });
    assert!(said(&report("1577", &solution), kind).contains(phrase));
}
