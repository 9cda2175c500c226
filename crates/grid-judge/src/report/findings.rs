//! A finding in words, which the text and the JSON share.

use itertools::{Itertools, chain};

use super::{listed, megabytes, seconds, verdict_name};
use crate::judging::examiner::{Attempt, Verdict};
use crate::judging::explain::{
    ExtraOutput, ExtraText, FewCases, Finding, Pattern, Tally, UnendedLoop,
};
use crate::judging::pipeline::Report;
use crate::language::Leniency;
use crate::language::solution::{Denial, Fault, FaultKind};
use crate::language::tracing::{Operand, Value};
use crate::problem::{Case, Difference, Ending, Mistake, NearMiss, Origin, Shortfall};
use crate::process::Termination;
use crate::process::system::{self, CrashKind};
use crate::support::terminal::clipped;
use crate::support::words::{Counted, Text, findings as words};

/// The most characters that are quoted from a tool's or a program's own words.
const LONGEST_QUOTE: usize = 200;
const LONGEST_NAME: usize = 40;

/// The finding in whole sentences, after the input and the line of the source that it is about.
pub fn message(finding: &Finding, report: &Report) -> Text {
    let mut parts = Vec::new();
    if is_about_the_second_input(finding, report) {
        parts.push(words::ON_THE_SECOND_INPUT);
    }
    parts.extend(finding.source_line().map(|line| words::on_line(line.number)));
    parts.extend(sentences(finding, report));
    Text::joined(&parts, " ")
}

fn is_about_the_second_input(finding: &Finding, report: &Report) -> bool {
    let Some(second) = report.second_failure() else { return false };
    match finding {
        Finding::Crash { case, .. } | Finding::UndefinedBehaviour { case, .. } => {
            case.input == second.case.input
        }
        // If the second input has a wrong result, the experiments were run on it, and not on the
        // counterexample.
        Finding::NearbyInput { .. } | Finding::Pattern(Pattern::Equivalent { .. }) => {
            second.verdict.is_wrong_result()
        }
        _ => false,
    }
}

fn sentences(finding: &Finding, report: &Report) -> Vec<Text> {
    match finding {
        Finding::MayBeAnotherProblem => {
            vec![words::may_be_another_problem(&report.problem.info().id)]
        }
        Finding::MadeInput { is_an_edge_case, case } => {
            let edge_case = is_an_edge_case.then_some(words::IS_AN_EDGE_CASE);
            chain!([words::MADE_INPUT], meaning_of(case), edge_case).collect()
        }
        Finding::UncalledSolution { .. } => vec![words::UNCALLED_SOLUTION],
        Finding::IntegerOverflow { .. } => vec![words::INTEGER_OVERFLOW],
        Finding::SmallEdit { after, other_lines, cases, .. } => {
            let edit = if after.is_empty() {
                words::WITHOUT_THE_LINE
            } else {
                words::edited_to(clipped(after, LONGEST_QUOTE))
            };
            chain!([edit], also_changed(other_lines), [words::copy_was_right(cases)]).collect()
        }
        Finding::LeftoverState { test_cases } => vec![words::leftover_state(test_cases)],
        Finding::SlowLine { span, samples: Tally { count, of }, within, .. } => {
            let place = if span.start() == span.end() {
                words::slow_line(count, of)
            } else {
                words::slow_lines(span.start(), span.end(), count, of)
            };
            chain([place], within.as_ref().map(unended_loop)).collect()
        }
        Finding::StuckLine { .. } => vec![words::STUCK_LINE],
        Finding::UnendedLoop(unended) => vec![unended_loop(unended)],
        Finding::CompilerWarning { message, .. } => {
            vec![words::compiler_warning(clipped(message, LONGEST_QUOTE))]
        }
        Finding::HugeArray { name, bytes, crash: termination, .. } => {
            let [size, limit] =
                [*bytes, report.allowance.memory].map(|it| with_commas(megabytes(it) as i64));
            let ending = termination.map(words::ended_by_error);
            chain(ending, [words::huge_array(name, size, limit)]).collect()
        }
        Finding::ExtraText { extra: ExtraText { other_lines, text, .. }, beside } => {
            let text = words::extra_text(clipped(&text.replace('\n', "⏎"), LONGEST_NAME));
            let others = (!other_lines.is_empty())
                .then(|| words::also_printed(other_lines.iter().join(", ")));
            chain!([text], others, beside.iter().flat_map(extra_output)).collect()
        }
        Finding::FewCases(reason) => few_cases(reason, report),
        Finding::UnusedFiles(names) => vec![words::unused_files(listed(names))],
        Finding::NearMiss { miss, attempt } => near_miss(*miss, attempt, report),
        Finding::RoundedATie(attempt) => vec![rounded_a_tie(attempt)],
        Finding::NearMemoryLimit { used, stated } => {
            let [used, stated, allowed] =
                [*used, *stated, report.allowance.memory].map(|bytes| megabytes(bytes).ceil());
            vec![words::near_memory_limit(used, stated, allowed)]
        }
        Finding::ByMajority(vote) => {
            vec![words::by_majority(vote.files.len(), vote.voters, listed(&vote.files))]
        }
        Finding::NeedsFasterRuntime { case } => vec![words::needs_pypy(case)],
        Finding::SmallInputsOnly(Shortfall::Unknown(reason)) => {
            vec![words::bounds_are_unknown(reason)]
        }
        Finding::SmallInputsOnly(shortfall) => vec![words::small_inputs_only(reach(shortfall))],
        Finding::Denied(Denial::Reported) => vec![words::WAS_DENIED, words::CONFINEMENT],
        Finding::Denied(Denial::HiddenPath(path)) => {
            vec![words::names_a_hidden_path(path.display()), words::CONFINEMENT]
        }
        Finding::ReadsFile => vec![words::READS_FILE],
        Finding::WritesFile { name } => vec![words::writes_file(name)],
        Finding::WouldNotSubmit(leniency) => vec![would_not_submit(leniency)],
        Finding::NeedsFile { name } => vec![words::needs_file(name)],
        Finding::NearTimeLimit { slowest } => {
            let limit = report.allowance.time.as_secs_f64();
            let time =
                words::near_time_limit(&slowest.case.name, seconds(slowest.run.usage.cpu), limit);
            let causes =
                report.problem.insight().map(|insight| insight.statement.performance_hint.clone());
            [time].into_iter().chain(causes).collect()
        }
        Finding::UndefinedBehaviour { fault, case } => undefined_behaviour(fault, case, report),
        Finding::Uninitialised { changes_answer: true, .. } => {
            vec![words::UNINITIALISED_CHANGES_ANSWER]
        }
        Finding::Uninitialised { .. } => vec![words::READS_UNINITIALISED],
        Finding::Crash { termination, fault, operands, .. } => {
            chain(crash(*termination, fault.as_ref()), values_at_a_crash(operands)).collect()
        }
        Finding::ExtraOutput(extra) => extra_output(extra),
        Finding::KnownMistake { mistakes, inputs } => known_mistake(mistakes, *inputs),
        Finding::AliasedRows { other_lines, .. } => {
            chain([words::ALIASED_ROWS], also_changed(other_lines)).collect()
        }
        Finding::LoneRoute { attempt, decider } => {
            let input = if report.shows(&attempt.case) {
                words::THE_INPUT_ABOVE
            } else {
                words::THE_INPUT_BELOW
            };
            [lone_route(attempt, &input)].into_iter().chain(decider.clone()).collect()
        }
        Finding::NearbyInput { claim, explains: Tally { count, of }, .. } => {
            let others = (*of > 1).then(|| words::explains_others(count, of));
            [claim.clone()].into_iter().chain(others).collect()
        }
        Finding::Pattern(found) => pattern(found, report),
        Finding::Caveat { caveat, is_only } => {
            let only = is_only.then_some(words::ONLY_WITH_A_CAVEAT);
            chain([caveat.explanation.clone()], only).collect()
        }
        Finding::Excused { excuse, .. } => vec![excuse.clone()],
    }
}

/// The sentence that lists the `other_lines` that an edit changed, if there are any.
fn also_changed(other_lines: &[usize]) -> Option<Text> {
    (!other_lines.is_empty()).then(|| words::also_changed(other_lines.iter().join(", ")))
}

fn undefined_behaviour(fault: &Fault, case: &Case, report: &Report) -> Vec<Text> {
    let mut sentences = vec![words::undefined_behaviour(cause(fault))];
    sentences.extend(in_plain_words(fault));
    if !report.shows(case) && case.origin != Origin::Derived {
        sentences.push(words::seen_on(&case.name));
        sentences.extend(meaning_of(case));
    }
    sentences
}

fn extra_output(extra: &ExtraOutput) -> Vec<Text> {
    let inputs = |count: usize| Counted(count, "input");
    match extra {
        ExtraOutput::NotANumber(word) => vec![words::not_a_number(clipped(word, LONGEST_QUOTE))],
        ExtraOutput::SeveralWords { words: count, right_at_end } => {
            let right = right_at_end.map(inputs).map(words::right_at_end);
            chain([words::several_words(Counted(*count, "word"))], right).collect()
        }
        ExtraOutput::BeforeTheAnswer { inputs: count } => {
            vec![words::before_the_answer(inputs(*count))]
        }
        ExtraOutput::OnStderr { bytes } => vec![words::much_on_stderr(bytes / 1000)],
    }
}

fn known_mistake(mistakes: &[Mistake], inputs: usize) -> Vec<Text> {
    let (first, inputs) = (&mistakes[0], Counted(inputs, "input"));
    let Some(second) = mistakes.get(1) else {
        return vec![words::like_a_mistake(first.name, inputs), first.explanation.clone()];
    };
    let paragraph = |Mistake { name, explanation, .. }: &Mistake| {
        Text::with(|locale| format!("{name}: {}", explanation.get(locale)))
    };
    let claim = words::like_two_mistakes(first.name, second.name, inputs);
    vec![Text::joined(&[claim, paragraph(first), paragraph(second)], "\n\n")]
}

fn few_cases(reason: &FewCases, report: &Report) -> Vec<Text> {
    let sentence = match *reason {
        FewCases::StoredOnly { count } => words::stored_only(Counted(count, "stored case")),
        FewCases::FewInputs { count } => words::few_inputs(Counted(count, "distinct input")),
        FewCases::OneAnswer { count } => words::one_answer(Counted(count, "case")),
        FewCases::MostFailuresDropped { count, doubted } => {
            words::failures_were_dropped(Counted(count, "case"), doubted)
        }
    };
    [sentence].into_iter().chain(report.evidence.limitation.clone()).collect()
}

fn near_miss(miss: NearMiss, attempt: &Attempt, report: &Report) -> Vec<Text> {
    let Difference { in_expected, in_output } = report.difference(attempt).unwrap_or_default();
    // The word at `offset`. If white space is what differs, the space before the word is shown too.
    let excerpt = |text: &str, offset: usize| {
        let word = text[offset..].split_ascii_whitespace().next().unwrap_or_default();
        let gap = if miss == NearMiss::WhiteSpace {
            &text[text[..offset].trim_ascii_end().len()..offset]
        } else {
            ""
        };
        let gap = clipped(gap, LONGEST_NAME).replace('\r', "");
        gap.replace(' ', "·").replace('\n', "⏎").replace('\t', "→") + &clipped(word, LONGEST_NAME)
    };
    let (right, printed) =
        (excerpt(&attempt.case.expected, in_expected), excerpt(&attempt.run.stdout, in_output));
    let line = 1 + attempt.run.stdout[..in_output].matches('\n').count();

    match miss {
        NearMiss::WhiteSpace => vec![words::differs_in_spaces(line, printed, right)],
        NearMiss::Ending(Ending { spaces, line_breaks }) => {
            vec![words::differs_at_the_end(spaces, line_breaks)]
        }
        NearMiss::WordBreaks => vec![words::differs_in_breaks(line, printed, right)],
        NearMiss::LetterCase => vec![words::differs_in_case(line, printed, right)],
        NearMiss::LastDigits { exponent } => {
            let takes_the_flag = report.problem.insight().is_none();
            let advice = takes_the_flag.then(|| words::try_a_tolerance(format!("1e{exponent}")));
            [words::differs_in_digits(line, printed, right)].into_iter().chain(advice).collect()
        }
    }
}

fn rounded_a_tie(Attempt { case, run, .. }: &Attempt) -> Text {
    let mut pairs = crate::language::solution::words(&case.expected).zip(run.words());
    let (right, printed) = pairs.find(|(right, printed)| right != printed).unwrap_or_default();
    words::rounded_a_tie(&case.name, clipped(printed, LONGEST_NAME), clipped(right, LONGEST_NAME))
}

fn reach(shortfall: &Shortfall) -> Text {
    let Shortfall::Size { name, reached, bound } = shortfall else {
        return words::BRIEF_UNKNOWN_BOUNDS;
    };
    words::reached(name, with_commas(*reached), with_commas(*bound))
}

fn with_commas(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let mut groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    format!("{}{}", if number < 0 { "-" } else { "" }, groups.join(","))
}

fn would_not_submit(leniency: &Leniency) -> Text {
    match leniency {
        Leniency::Package => words::PACKAGE,
        Leniency::ClassName(name) => words::class_name(name),
        Leniency::NewKindOfMain { old_jdk: None } => words::NEW_KIND_OF_MAIN,
        Leniency::NewKindOfMain { old_jdk: Some(version) } => words::jdk_is_too_old(version),
        Leniency::EsModule => words::ES_MODULE,
        Leniency::Dialect(name) => words::dialect(name),
        Leniency::PrecompiledHeader => words::PRECOMPILED_HEADER,
        Leniency::SecureFunctions => words::SECURE_FUNCTIONS,
        Leniency::VoidMain => words::VOID_MAIN,
        Leniency::OddSpace { line } => words::odd_space(line),
    }
}

fn cause(fault: &Fault) -> String {
    clipped(fault.cause.trim_end_matches('.'), LONGEST_QUOTE)
}

fn meaning_of(case: &Case) -> Option<Text> {
    Some(words::meaning_of_a_case(&case.name, case.about.as_ref()?))
}

/// The sentence that explains a sanitizer's message to a learner, if the message is a common one.
fn in_plain_words(fault: &Fault) -> Option<Text> {
    const MEANINGS: [(&[&str], Text); 9] = [
        (&["buffer-overflow", "buffer-underflow", "insufficient space"], words::OUTSIDE_AN_ARRAY),
        (&["out of bounds", "size()' failed"], words::OUTSIDE_AN_ARRAY),
        (&["empty()' failed"], words::EMPTY_CONTAINER),
        (&["use-after-", "double-free"], words::FREED_MEMORY),
        (
            &["cannot be represented", "too large for", "outside the range"],
            words::TOO_LARGE_FOR_ITS_TYPE,
        ),
        (&["without returning a value"], words::NO_RETURN),
        (&["stack-overflow"], words::STACK_OVERFLOW),
        (&["SEGV", "null pointer"], words::BAD_ACCESS),
        (&["FPE"], words::DIVISION_BY_ZERO),
    ];
    let meaning =
        MEANINGS.into_iter().find(|(signs, _)| signs.iter().any(|sign| fault.cause.contains(sign)));
    meaning.map(|(_, text)| text)
}

fn crash(termination: Termination, fault: Option<&Fault>) -> Vec<Text> {
    if let Some(fault @ Fault { recursion: Some(function), .. }) = fault {
        return vec![words::deep_recursion(clipped(function, LONGEST_NAME), cause(fault))];
    }
    if let Some(fault) = fault.filter(|fault| fault.kind == FaultKind::Exception) {
        let status = (termination == Termination::Exit(0)).then_some(words::STATUS_WAS_0);
        return chain!([words::ended_by_error(cause(fault))], status).collect();
    }

    let mut sentences = Vec::new();
    match termination {
        Termination::Crash(code) => {
            let crash = system::describe_crash(code);
            sentences.push(words::ended_by_error(crash.name));
            sentences.extend(match crash.kind {
                _ if fault.is_some() => None,
                CrashKind::BadAccess => Some(words::BAD_ACCESS),
                CrashKind::StackOverflow => Some(words::STACK_OVERFLOW),
                CrashKind::BadAccessOrStackOverflow => Some(words::BAD_ACCESS_OR_STACK_OVERFLOW),
                CrashKind::DivisionByZero => Some(words::DIVISION_BY_ZERO),
                CrashKind::Abort | CrashKind::Other => None,
            });
        }
        Termination::Exit(status) => sentences.push(words::ended_with_status(status)),
        _ => {}
    }
    sentences.extend(fault.map(|fault| words::sanitizers_say(cause(fault))));
    sentences.extend(fault.and_then(in_plain_words));
    sentences
}

fn values_at_a_crash(operands: &[Operand]) -> Option<Text> {
    let phrase = |Operand { value: Value { name, text }, is_a_length }: &Operand| {
        let text = clipped(&text.replace('\n', "⏎"), LONGEST_NAME);
        if *is_a_length {
            words::length_of(name, text)
        } else {
            Text::plain(format!("{name} = {text}"))
        }
    };
    let phrases = operands.iter().map(phrase).collect_vec();
    (!phrases.is_empty()).then(|| words::operands(Text::joined(&phrases, ", ")))
}

fn unended_loop(UnendedLoop { line, rounds }: &UnendedLoop) -> Text {
    words::unended_loop(line.number, with_commas(*rounds as i64))
}

fn lone_route(attempt: &Attempt, input: &Text) -> Text {
    let (right, printed) = (&attempt.case.expected, attempt.word().unwrap_or_default());
    if attempt.case.has_blank_answer() {
        words::wrong_with_no_route(input, right, printed)
    } else {
        words::misses_the_only_route(input, right, printed)
    }
}

fn pattern(pattern: &Pattern, report: &Report) -> Vec<Text> {
    let inputs = if report.problem.insight().is_some() {
        words::INPUTS_WITH_A_ROUTE
    } else {
        words::ANY_INPUTS
    };
    match pattern {
        Pattern::AlsoFails { is_alike: true, .. } => vec![words::ALSO_FAILS_ALIKE],
        Pattern::AlsoFails { attempt, .. }
            if attempt.verdict == Verdict::WrongAnswer && attempt.printed_a_number() =>
        {
            let printed = clipped(attempt.run.stdout.trim_ascii(), LONGEST_NAME);
            vec![words::also_wrong(&attempt.case.expected, printed)]
        }
        Pattern::AlsoFails { attempt, .. } => {
            vec![words::also_fails(verdict_name(attempt.verdict))]
        }
        Pattern::GoesOnAfterTheAnswer => vec![words::GOES_ON_AFTER_THE_ANSWER],
        Pattern::Unsteady => vec![words::UNSTEADY],
        Pattern::Constant { printed, inputs } => {
            vec![words::constant(printed, Counted(*inputs, "input"))]
        }
        Pattern::OtherOrder { failures } => vec![words::other_order(failures)],
        Pattern::Unreduced { modulus } => vec![words::unreduced(with_commas(*modulus as i64))],
        Pattern::PrintsNothing(tally) => vec![words::prints_nothing(tally.count, tally.of)],
        Pattern::OffBy { difference, tally } if *difference > 0 => {
            vec![words::too_many(difference, tally.count, tally.of, &inputs)]
        }
        Pattern::OffBy { difference, tally } => {
            vec![words::too_few(-difference, tally.count, tally.of, &inputs)]
        }
        Pattern::Multiple { factor, tally } => {
            vec![words::multiple(factor, tally.count, tally.of, &inputs)]
        }
        Pattern::Detours { failures } => vec![words::detours(Counted(*failures, "input"))],
        Pattern::SameWrongAnswer { printed, failures } => {
            vec![words::same_wrong_answer(printed, failures.count, failures.of)]
        }
        Pattern::Split { feature, inside, outside, is_among_small } => {
            let others =
                if *is_among_small { words::OTHER_SMALL_INPUTS } else { words::OTHER_INPUTS };
            vec![failures_among(feature, *inside), failures_among(&others, *outside)]
        }
        Pattern::Equivalent { claim, attempt } => {
            let printed =
                words::then_prints(clipped(attempt.word().unwrap_or_default(), LONGEST_QUOTE));
            vec![claim.clone(), printed]
        }
        Pattern::InTimeOnPyPy { time } => vec![words::in_time_on_pypy(seconds(*time))],
        Pattern::Growth { conclusion, timings, factors } => {
            let steps = timings.iter().map(|step| {
                let time = seconds(step.cpu);
                if step.was_stopped {
                    words::step_was_stopped(&step.label, time)
                } else {
                    words::step_took(&step.label, time)
                }
            });
            let rate = factors.map(|[size, time]| {
                let [size, time, power] = [size, time, time.log(size)].map(|it| format!("{it:.1}"));
                words::growth(size, time, power)
            });
            chain!([conclusion.clone()], steps, rate).collect()
        }
    }
}

fn failures_among(inputs: &Text, Tally { count, of }: Tally) -> Text {
    match count {
        0 => words::right_on_all(inputs, of),
        _ => words::wrong_on(inputs, count, of),
    }
}

/// The finding in a few words, for a table. It is `None` for a finding that nobody could act on
/// there, or that nearly every file of a study group would get.
pub fn brief(finding: &Finding) -> Option<Text> {
    let what = match finding {
        Finding::MayBeAnotherProblem => words::BRIEF_ANOTHER_PROBLEM,
        Finding::MadeInput { .. } => words::BRIEF_MADE_INPUT,
        Finding::FewCases(_) => words::BRIEF_FEW_CASES,
        Finding::UnusedFiles(names) => words::brief_unused(Counted(names.len(), "unused file")),
        Finding::NearMiss { .. } => words::BRIEF_NEAR_MISS,
        Finding::RoundedATie(_) => words::BRIEF_TIE,
        Finding::NearMemoryLimit { .. } => words::BRIEF_NEAR_MEMORY_LIMIT,
        Finding::ByMajority(vote) => words::brief_majority(vote.files.len(), vote.voters),
        Finding::NeedsFasterRuntime { .. } => words::BRIEF_NEEDS_PYPY,
        Finding::SmallInputsOnly(shortfall) => reach(shortfall),
        Finding::ReadsFile => words::BRIEF_READS_FILE,
        Finding::WritesFile { .. } => words::BRIEF_WRITES_FILE,
        Finding::WouldNotSubmit(Leniency::Dialect(name)) => words::brief_dialect(name),
        Finding::WouldNotSubmit(Leniency::SecureFunctions) => words::brief_replace("scanf_s"),
        Finding::WouldNotSubmit(Leniency::PrecompiledHeader) => {
            words::brief_replace("pch.h, stdafx.h")
        }
        Finding::WouldNotSubmit(Leniency::VoidMain) => words::brief_replace("void main"),
        Finding::WouldNotSubmit(Leniency::EsModule) => words::brief_replace("import"),
        Finding::WouldNotSubmit(Leniency::OddSpace { .. }) => words::BRIEF_ODD_SPACE,
        Finding::NearTimeLimit { .. } => words::BRIEF_NEAR_TIME_LIMIT,
        Finding::UndefinedBehaviour { .. } => words::BRIEF_UNDEFINED,
        Finding::Uninitialised { .. } => words::BRIEF_UNINITIALISED,
        Finding::Denied(_) => words::BRIEF_DENIED,
        Finding::NeedsFile { name } => words::brief_needs_file(name),
        Finding::Crash { fault: Some(Fault { recursion: Some(_), .. }), .. } => {
            words::BRIEF_RECURSION
        }
        Finding::Crash { fault: Some(Fault { kind: FaultKind::Exception, cause, .. }), .. } => {
            let name =
                cause.split(':').next().and_then(|it| it.rsplit('.').next()).unwrap_or_default();
            Text::plain(clipped(name, LONGEST_NAME))
        }
        Finding::Crash { .. } => words::BRIEF_CRASH,
        Finding::ExtraOutput(_) | Finding::ExtraText { .. } => words::BRIEF_EXTRA_OUTPUT,
        Finding::UnendedLoop(_) => words::BRIEF_UNENDED_LOOP,
        Finding::HugeArray { .. } => words::BRIEF_HUGE_ARRAY,
        Finding::CompilerWarning { .. } => words::BRIEF_COMPILER_WARNING,
        Finding::KnownMistake { .. } | Finding::AliasedRows { .. } => {
            Text::plain(finding.mistake_names().join(" + "))
        }
        Finding::IntegerOverflow { .. } => words::BRIEF_OVERFLOW,
        Finding::LeftoverState { .. } => words::BRIEF_LEFTOVER_STATE,
        Finding::SmallEdit { .. } => words::BRIEF_SMALL_EDIT,
        Finding::SlowLine { .. } | Finding::StuckLine { .. } => words::BRIEF_SLOW,
        Finding::UncalledSolution { .. } => words::BRIEF_UNCALLED,
        Finding::Caveat { .. } => words::BRIEF_CAVEAT,
        _ => return None,
    };
    Some(match finding.line() {
        Some(line) => words::brief_on_line(&what, line),
        None => what,
    })
}
