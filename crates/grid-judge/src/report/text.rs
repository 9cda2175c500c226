//! A report on one solution, for a person. The verdict is printed last, so that it stays on the
//! screen however long the report is.

use console::Color;
use itertools::{Itertools, chain};
use textwrap::core::display_width;
use textwrap::indent;

use super::page::Page;
use super::{
    LINES_OF_AN_ENDLESS_OUTPUT, Style, evidence, findings, is_printable, listing, megabytes,
    seconds, verdict_name,
};
use crate::judging::examiner::{Attempt, Verdict};
use crate::judging::explain::{Finding, Pattern, has_missed_the_shortest_route};
use crate::judging::fix::{Fix, FixSearch};
use crate::judging::pipeline::{Counterexample, Report};
use crate::judging::shrink::Shrinking;
use crate::language::Leniency;
use crate::language::solution::words as words_of;
use crate::problem::{Case, Difference, Typed};
use crate::process::{Termination, Usage};
use crate::support::terminal::{around, excerpt, safe, safe_name, start_of};
use crate::support::words::{Counted, Text, report as words};

const MOST_LEADS: usize = 3;
const MOST_DEBUG_LINES: usize = 10_000;
/// With `--input`, the outputs of a case with more bytes than this are shown only in part.
const LARGEST_DEBUGGED_CASE: usize = 100_000;
const LINES_OF_A_LARGE_INPUT: usize = 4;
const WORDS_AT_A_GLANCE: usize = 3;
/// Leads (findings that may explain the failure) are printed as a numbered list. This is the indent
/// of each line after an item's first, and it is as wide as the marker `1. `.
const LEAD_INDENT: &str = "   ";

/// The information that rendering needs from the command line, because a `Report` does not hold it.
pub struct Context {
    pub style: Style,
    /// The command that runs the same cases again.
    pub repeat: String,
    pub can_find_fix: bool,
    pub can_trace: bool,
    pub shows_trace: bool,
    /// Where the counterexample was written.
    pub saved_as: Option<String>,
    pub is_on_own_inputs: bool,
}

pub fn render(report: &Report, context: &Context) -> String {
    let mut writer =
        Writer { page: Page::new(context.style), style: context.style, report, context };
    if let Some(error) = &report.compile_error {
        writer.page.verbatim(&excerpt(&error.diagnostics, 30, 5));
        for note in error.notes.clone() {
            writer.page.prose(&[note]);
        }
    } else if context.is_on_own_inputs {
        report.attempts.iter().for_each(|attempt| writer.whole_run(attempt));
    } else if let Some(counterexample) = &report.counterexample {
        writer.counterexample(counterexample);
    }

    if context.shows_trace {
        listing::write(report, &mut writer.page);
    }
    writer.leads();
    writer.warnings();
    writer.fix_search();
    writer.next_steps();
    writer.verdict();
    writer.page.finish()
}

/// The line that gives the verdict on a terminal, while the failure is still being shrunk and
/// explained.
pub fn early_verdict(verdict: Verdict) -> Text {
    words::early_verdict(verdict_name(verdict), verdict.code())
}

struct Writer<'a> {
    page: Page,
    style: Style,
    report: &'a Report,
    context: &'a Context,
}

impl<'a> Writer<'a> {
    fn shown_leads(&self) -> Vec<&'a Finding> {
        self.report.leads().take(MOST_LEADS).collect()
    }

    fn counterexample(&mut self, counterexample: &Counterexample) {
        let Counterexample { attempt, shrinking, .. } = counterexample;
        let title = match shrinking {
            Shrinking::Minimal => words::MINIMAL_INPUT,
            Shrinking::RanOut => words::UNFINISHED_INPUT,
            Shrinking::Unchecked => words::FAILING_INPUT,
        };
        self.page.titled(&title, &self.input(&attempt.case));
        self.outputs(attempt);

        let is_drawn_later =
            self.shown_leads().iter().any(|finding| matches!(finding, Finding::LoneRoute { .. }));
        if has_missed_the_shortest_route(attempt)
            && !is_drawn_later
            && let Some(picture) = self.picture(&attempt.case, "")
        {
            self.page.verbatim(&picture);
        }

        if attempt.verdict.is_wrong_result() && !attempt.run.stderr.trim_ascii().is_empty() {
            self.page.titled(&words::STDERR, &indent(&excerpt(&attempt.run.stderr, 7, 8), "  "));
        }
        self.resources(attempt);
    }

    /// Writes all that a run printed, for a user who is debugging with `--input`.
    fn whole_run(&mut self, attempt: &Attempt) {
        let title = format!("{}: {}", safe(&attempt.case.name), self.verdict_of(attempt.verdict));
        self.page.titled(&Text::plain(title), &self.input(&attempt.case));
        // If the program had to be stopped, it may have been printing in an endless loop, so only
        // the start of its output is shown. The output of a huge case is shortened too.
        let is_huge = attempt.case.size() > LARGEST_DEBUGGED_CASE;
        let is_shown_whole = attempt.run.finished() && !is_huge;
        let most = if is_shown_whole { MOST_DEBUG_LINES } else { LINES_OF_AN_ENDLESS_OUTPUT };
        if is_huge {
            self.outputs(attempt);
            self.page.prose(&[words::JSON_HAS_THE_WHOLE]);
        } else {
            let expected = start_of(&attempt.case.expected, most);
            self.answers(&attempt.case, &expected, &start_of(&attempt.run.stdout, most));
            self.difference(attempt);
        }
        if !attempt.run.stderr.is_empty() {
            self.page.titled(&words::STDERR, &indent(&start_of(&attempt.run.stderr, most), "  "));
        }
        self.resources(attempt);
    }

    /// A case's input, or if that is too large to print, its first lines and a summary.
    fn input(&self, case: &Case) -> String {
        if is_printable(&case.input) {
            return safe(case.input.trim_end());
        }

        let lines = Counted(case.input.lines().count(), "line");
        let (header, rest) = match &case.typed {
            None => {
                (excerpt(&case.input, LINES_OF_A_LARGE_INPUT, 0), words::too_large_to_print(lines))
            }
            Some(Typed { instance, .. }) => {
                let mut numbers = 0;
                let mut header = case.input.lines().take_while(|line| {
                    numbers += line.split(' ').count();
                    numbers <= instance.header().len()
                });
                let summary = instance.summary();
                (header.join("\n"), words::too_large_with_summary(lines, &summary))
            }
        };
        format!("{header}\n{}", self.style.paragraph(&rest))
    }

    /// Writes the right output and the solution's. A long one is shown only around the first
    /// difference.
    fn outputs(&mut self, attempt: &Attempt) {
        let Difference { in_expected, in_output } =
            self.report.difference(attempt).unwrap_or_default();
        let expected = around(&attempt.case.expected, in_expected);
        self.answers(&attempt.case, &expected, &around(&attempt.run.stdout, in_output));
        self.difference(attempt);
    }

    /// Writes where the outputs first differ, unless the right output is so short that this is
    /// plain to see.
    fn difference(&mut self, attempt: &Attempt) {
        let is_long = words_of(&attempt.case.expected).nth(WORDS_AT_A_GLANCE).is_some();
        let Some(Difference { in_output, .. }) =
            self.report.difference(attempt).filter(|_| is_long && !attempt.printed_nothing())
        else {
            return;
        };

        let (before, after) = attempt.run.stdout.split_at(in_output);
        let line = 1 + before.matches('\n').count();
        let word = 1 + words_of(before.rsplit('\n').next().unwrap_or_default()).count();
        let has_ended = after.trim_ascii().is_empty();
        self.page.prose(&[if has_ended {
            words::ends_early(Counted(line, "line"))
        } else {
            words::first_difference(line, word)
        }]);
    }

    fn answers(&mut self, case: &Case, expected: &str, printed: &str) {
        let right = if case.provenance.is_a_failed_vote() {
            words::OTHERS_OUTPUT
        } else if self.report.problem.info().has_checker {
            words::A_RIGHT_ANSWER
        } else {
            words::RIGHT_ANSWER
        };
        let [right, yours] = [right, words::YOUR_OUTPUT].map(|label| self.style.say(&label));
        let width = 1 + display_width(&right).max(display_width(&yours));
        let padded = |label: &str| format!("{label}{}", " ".repeat(width - display_width(label)));

        let aligned = |text: &str| match text {
            "" => self.style.say(&words::NOTHING),
            _ => text.replace('\n', &format!("\n{}", padded(""))),
        };
        let (expected, printed) =
            (self.style.paint(&aligned(expected), Color::Green), aligned(printed));
        self.page.verbatim(&format!("{}{expected}\n{}{printed}", padded(&right), padded(&yours)));
    }

    fn picture(&self, case: &Case, margin: &str) -> Option<String> {
        let picture =
            case.typed.as_ref().filter(|_| is_printable(&case.input))?.instance.picture()?;
        let fits = picture.plain.lines().all(|line| margin.len() + line.len() <= self.style.width);
        if !fits || !is_printable(&picture.plain) {
            return None;
        }

        // The entries of the legend are separated by two spaces, and a line should break only
        // between entries. So the spaces inside an entry become no-break spaces during wrapping.
        let entries = picture
            .legend
            .get(self.style.locale)
            .split("  ")
            .map(|entry| entry.replace(' ', "\u{a0}"));
        let wrapped = self.style.wrap(&entries.collect_vec().join("  "), margin, margin);
        let legend = wrapped.replace('\u{a0}', " ");
        let board = if self.style.has_colour { &picture.coloured } else { &picture.plain };
        Some(format!("{}\n{legend}", indent(board, margin)))
    }

    /// Writes what a run used, if its verdict is that it passed a limit.
    fn resources(&mut self, attempt: &Attempt) {
        let Attempt { case, verdict, run } = attempt;
        let wall = format!("{:.1}", run.usage.wall.as_secs_f64());
        let mut sentences = Vec::new();
        match (verdict, run.termination) {
            (Verdict::OutputLimit, _) => {
                let most = megabytes(self.report.allowance.limits(case).stdout);
                sentences.push(words::too_much_output(most.floor()))
            }
            // Some systems report no CPU time at all. There the judge cannot tell whether the
            // program was waiting or working, so the message states only the elapsed time.
            (_, Termination::Idle) if run.usage.cpu.is_zero() => {
                sentences.push(words::clock_ran_out(wall))
            }
            (_, Termination::Idle) => sentences.push(words::was_idle(wall)),
            (Verdict::TimeLimit | Verdict::MemoryLimit, _) => {
                sentences.push(words::had_used(self.usage(run.usage)));
                // When the JVM refuses an allocation, that memory is never used, so the measured
                // usage can be within the limit. An extra sentence then explains the verdict.
                if *verdict == Verdict::MemoryLimit
                    && run.usage.memory <= self.report.allowance.memory
                {
                    sentences.push(words::ASKED_FOR_MORE_MEMORY);
                }
                let passed = self.report.attempts.iter().take_while(|it| it.passed()).count();
                if passed > 0 && !self.context.is_on_own_inputs {
                    sentences.push(words::right_before(Counted(passed, "case")));
                }
                sentences.extend(self.report.hint(attempt));
            }
            _ => return,
        }
        self.page.prose(&sentences);
    }

    fn usage(&self, usage: Usage) -> Text {
        let allowance = self.report.allowance;
        words::usage(
            seconds(usage.cpu),
            allowance.time.as_secs_f64(),
            format!("{:.1}", megabytes(usage.memory)),
            format!("{:.0}", megabytes(allowance.memory)),
        )
    }

    fn leads(&mut self) {
        for (number, finding) in (1..).zip(self.shown_leads()) {
            let marker = self.style.bold(&format!("{number}. "));
            self.finding(finding, &marker, LEAD_INDENT);

            let (Finding::LoneRoute { attempt, .. }
            | Finding::Pattern(Pattern::AlsoFails { attempt, .. })) = finding
            else {
                continue;
            };
            if !self.report.shows(&attempt.case) {
                self.page.verbatim(&indent(&self.input(&attempt.case), LEAD_INDENT));
            }
            if let (Finding::LoneRoute { .. }, Some(picture)) =
                (finding, self.picture(&attempt.case, LEAD_INDENT))
            {
                self.page.verbatim(&picture);
            }
        }
    }

    fn warnings(&mut self) {
        let marker = self.style.paint(&self.style.say(&words::WARNING), Color::Yellow) + " ";
        let mut changes = Vec::new();
        for finding in self.report.findings.iter().filter(|it| it.is_warning()) {
            match finding {
                Finding::WouldNotSubmit(Leniency::Package) => {
                    changes.push(words::REMOVE_THE_PACKAGE)
                }
                Finding::WouldNotSubmit(Leniency::ClassName(_)) => {
                    changes.push(words::NAME_IT_MAIN)
                }
                _ => self.finding(finding, &marker, ""),
            }
        }
        // Nearly every Java file in a repository needs its `package` line removed or its class
        // renamed before it is submitted. That matters only when the solution is right, so the
        // advice is shown only if the verdict is Accepted.
        if !changes.is_empty() && self.report.verdict == Verdict::Accepted {
            self.page.prose(&[words::before_you_submit(Text::joined(&changes, ", "))]);
        }
        for note in evidence::notes(self.report) {
            self.page.prose(&[words::NOTE, note]);
        }
        match self.report.evidence.passes_the_last_failure {
            Some(true) => self.page.prose(&[words::LAST_FAILURE_PASSES]),
            Some(false) => self.page.prose(&[words::LAST_FAILURE_FAILS]),
            None => {}
        }
        if let Some(basis) = evidence::basis(self.report).filter(|_| !self.context.is_on_own_inputs)
        {
            self.page.prose(&[basis]);
        }
    }

    fn finding(&mut self, finding: &Finding, marker: &str, margin: &str) {
        let message = safe_name(findings::message(finding, self.report).get(self.style.locale));
        let mut paragraph = self.style.wrap(&message, marker, margin);
        if let Some(line) = finding.source_line()
            && let Some(text) = &line.text
        {
            paragraph += &format!("\n{LEAD_INDENT}{} | {}", line.number, excerpt(text, 1, 0));
        }
        self.page.verbatim(&paragraph);
    }

    fn fix_search(&mut self) {
        let sentence = match &self.report.fix_search {
            None => return,
            Some(FixSearch::NotPossible) => words::FIX_NOT_POSSIBLE,
            Some(FixSearch::NotFound { tried, edits }) if tried == edits => {
                words::no_fix(Counted(*edits, "edit"))
            }
            Some(FixSearch::NotFound { tried, edits }) => {
                words::no_fix_in_time(tried, Counted(*edits, "edit"))
            }
            Some(FixSearch::Found { fix, tried }) => {
                self.fix(fix);
                if let Some(caveat) = fix.caveat {
                    self.page.prose(&[words::fix_has_a_caveat(&caveat.name)]);
                }
                words::fix_after(Counted(*tried, "edit"))
            }
        };
        self.page.prose(&[sentence]);
    }

    fn fix(&mut self, fix: &Fix) {
        let cases = Counted(fix.cases, "case");
        let numbers = fix.lines.iter().map(|line| line.number).join(", ");
        let title = match fix.lines.len() {
            1 => words::fix_on_line(numbers, cases),
            _ => words::fix_on_lines(numbers, cases),
        };

        let mut difference = Vec::new();
        for line in &fix.lines {
            // Show a line's indentation only if the fix changes nothing but the white space around
            // the line. Otherwise, trim the line.
            let keeps_indentation = line.before.trim() == line.after.trim();
            let shown = |text: &str| safe(if keeps_indentation { text } else { text.trim() });
            difference.push(self.style.paint(&format!("- {}", shown(&line.before)), Color::Red));
            if !line.after.is_empty() {
                difference
                    .push(self.style.paint(&format!("+ {}", shown(&line.after)), Color::Green));
            }
        }
        self.page.titled(&title, &difference.join("\n"));
    }

    fn next_steps(&mut self) {
        let Some(Counterexample { attempt, .. }) = &self.report.counterexample else { return };
        let has_a_cause = self.report.findings.iter().any(Finding::names_a_cause);
        let outcome = self.report.traced.as_ref().map(|traced| traced.tracing.trace().is_some());
        let has_a_trace = outcome == Some(true);
        let may_trace =
            self.context.can_trace && !self.context.shows_trace && outcome != Some(false);
        let step = match &self.report.fix_search {
            Some(FixSearch::Found { .. }) => None,
            _ if may_trace && !has_a_cause => Some(words::NEXT_TRACE),
            _ if self.context.is_on_own_inputs => None,
            None if self.context.can_find_fix && self.report.may_need_a_small_edit() => {
                Some(words::NEXT_FIND_FIX)
            }
            _ if !attempt.verdict.is_wrong_result() || has_a_cause || has_a_trace => None,
            _ => Some(words::NEXT_INPUT),
        };
        let is_cut = !is_printable(&attempt.case.input) && !self.context.is_on_own_inputs;
        let saved = self.context.saved_as.as_ref().map(words::saved);
        let saved = saved.or(is_cut.then_some(words::SAVE_GIVES_THE_WHOLE));
        let mut lines = chain(saved, step).map(|text| self.style.paragraph(&text)).collect_vec();
        if !self.context.is_on_own_inputs {
            let command = safe_name(&self.context.repeat);
            lines.push(format!("{} {command}", self.style.say(&words::REPEAT)));
        }
        if !lines.is_empty() {
            self.page.verbatim(&lines.join("\n"));
        }
    }

    /// The last line of an acceptance. It repeats the warnings, since many users read nothing else.
    fn acceptance(&self, verdict: &str) -> Text {
        let report = self.report;
        let cases = Counted(report.attempts.len(), "case");
        let largest = Counted(report.largest_input(), "byte");
        let usage = self.usage(report.worst_usage());
        let acceptance = words::accepted(verdict, cases, largest, report.seed, usage);
        let briefs = report.findings.iter().filter_map(findings::brief);
        let warnings = briefs.map(|brief| self.style.say(&brief)).unique().join("; ");
        if warnings.is_empty() {
            return acceptance;
        }
        Text::joined(&[acceptance, words::with_warnings(safe(&warnings))], " ")
    }

    fn verdict_of(&self, verdict: Verdict) -> String {
        let name = format!("{} ({})", self.style.say(&verdict_name(verdict)), verdict.code());
        self.style
            .paint(&name, if verdict == Verdict::Accepted { Color::Green } else { Color::Red })
    }

    /// Writes the verdict. It is never wrapped, so that it is the last line however narrow the
    /// terminal is.
    fn verdict(&mut self) {
        let report = self.report;
        let verdict = self.verdict_of(report.verdict);
        let cases = Counted(report.attempts.len(), "case");
        let line = match report.attempts.last() {
            None => Text::plain(verdict.clone()),
            Some(_) if self.context.is_on_own_inputs => {
                let passed = report.attempts.iter().filter(|attempt| attempt.passed()).count();
                words::own_inputs(&verdict, passed, Counted(report.attempts.len(), "input"))
            }
            Some(last) if last.passed() => self.acceptance(&verdict),
            Some(last) => {
                let shown = report.failure().filter(|failure| failure.verdict != last.verdict);
                let named = shown.unwrap_or(last);
                words::failed(&verdict, cases, safe(&named.case.name))
            }
        };
        self.page.verbatim(line.get(self.style.locale));
    }
}
