//! A trace for a person: the source, with what each line did beside it.

use console::Color;
use itertools::Itertools;
use textwrap::core::display_width;

use super::page::{Page, Style};
use crate::judging::examiner::{Attempt, Verdict};
use crate::judging::pipeline::{Report, Traced};
use crate::language::solution::words as words_of;
use crate::language::tracing::{Assigned, Line, Trace, Tracing, Value};
use crate::problem::Origin;
use crate::support::terminal::safe;
use crate::support::words::{Text, trace as words};

const WIDEST: usize = 80;
/// Notes line up at this column, unless the code is wider or the note would not fit.
const NOTE_COLUMN: usize = 42;
/// With less room than this for each of its parts, a note that does not fit goes under its line.
const LEAST_ROOM: usize = 24;
const GAP: &str = "  ";

/// What must be said beside a trace, or in place of one.
pub fn remarks(report: &Report) -> Vec<Text> {
    let Some(Traced { attempt, tracing, .. }) = &report.traced else {
        return Vec::from_iter(
            (report.verdict == Verdict::Accepted).then_some(words::NOTHING_TO_TRACE),
        );
    };
    let trace = match tracing {
        Tracing::Done(trace) => trace,
        Tracing::Unsupported => return vec![words::UNSUPPORTED],
        Tracing::Failed => return vec![words::FAILED],
        Tracing::Differs => return vec![words::DIFFERS],
    };
    let misses_output = trace.is_whole && !trace.accounts_for(&attempt.run.stdout);
    let remarks = [
        (!trace.is_whole).then_some(words::SO_FAR),
        (!trace.has_values).then_some(words::NO_VALUES),
        misses_output.then_some(words::OUTPUT_IS_UNPLACED),
    ];
    remarks.into_iter().flatten().collect()
}

/// The trace of a `report` as a text of its own, to stand under a row of a table.
pub fn alone(report: &Report, style: Style) -> String {
    let mut page = Page::new(style);
    write(report, &mut page);
    page.finish()
}

/// Adds the trace of a `report` to the `page`, or the reason why it has none.
pub(super) fn write(report: &Report, page: &mut Page) {
    if let (Some(Traced { attempt, .. }), Some(listing)) =
        (&report.traced, render(report, page.style))
    {
        let is_one_of_several = report.attempts.len() > 1 && attempt.case.origin == Origin::User;
        let title = if is_one_of_several {
            words::title_with_name(safe(&attempt.case.name))
        } else {
            words::title()
        };
        page.titled(&title, &listing);
    }
    let remarks = remarks(report);
    if !remarks.is_empty() {
        page.prose(&remarks);
    }
}

fn render(report: &Report, style: Style) -> Option<String> {
    let Traced { attempt, source, tracing } = report.traced.as_ref()?;
    let listing = Listing { report, attempt, trace: tracing.trace()?, style };
    let source = safe(source);
    let lines = (1..).zip(source.lines()).filter(|(_, text)| !text.trim().is_empty()).collect_vec();

    // Each level of indentation takes two columns, whatever it took in the source.
    let depth = |text: &str| text.len() - text.trim_start_matches(' ').len();
    let code = lines.iter().filter(|(number, _)| listing.trace.lines.contains_key(number));
    let depths = code.map(|(_, text)| depth(text)).chain([0]).sorted().dedup().collect_vec();
    let step = depths.iter().tuple_windows().map(|(outer, inner)| inner - outer).min().unwrap_or(1);

    let count = |number| listing.trace.lines.get(&number).map(|line| format!("{}×", line.count));
    let number_width = lines.last()?.0.to_string().len();
    let count_width =
        lines.iter().filter_map(|it| count(it.0)).map(|it| display_width(&it)).max()?;
    let rows = lines.iter().map(|&(number, text)| {
        let count = count(number).unwrap_or_default();
        let gutter = format!("{number:>number_width$} {count:>count_width$}{GAP}");
        let indentation = " ".repeat((2 * depth(text) / step.max(2)).min(NOTE_COLUMN / 2));
        listing.row(number, &(gutter + &indentation), text.trim())
    });
    Some(rows.collect_vec().join("\n"))
}

struct Listing<'a> {
    report: &'a Report,
    attempt: &'a Attempt,
    trace: &'a Trace,
    style: Style,
}

impl Listing<'_> {
    /// One line of the source after its `margin`, with its note beside it or under it.
    fn row(&self, number: usize, margin: &str, code: &str) -> String {
        let width = self.style.width.min(WIDEST);
        let code =
            format!("{margin}{}", shortened(code, width.saturating_sub(display_width(margin))));
        let Some(line) = self.trace.lines.get(&number) else { return code };
        let whole = self.note(number, line, usize::MAX);
        if whole.is_empty() {
            return code;
        }

        let end_of_code = display_width(&code) + GAP.len();
        let room_beside = width.saturating_sub(end_of_code);
        let parts = whole.split("; ").count();
        let is_beside = room_beside >= display_width(&whole).min(LEAST_ROOM * parts);
        let (start, earliest) = if is_beside {
            (code + GAP, end_of_code)
        } else {
            (code + "\n", display_width(margin) + GAP.len())
        };
        let room = width.saturating_sub(earliest);
        let note = shortened(&self.note(number, line, room), room);
        let column = NOTE_COLUMN.min(width.saturating_sub(display_width(&note))).max(earliest);
        let padding = " ".repeat(column - if is_beside { end_of_code } else { 0 });
        let colour = if line.count == 0 { Color::Yellow } else { Color::Cyan };
        format!("{start}{padding}{}", self.style.paint(&note, colour))
    }

    /// What a line did, in about `room` columns.
    fn note(&self, number: usize, line: &Line, room: usize) -> String {
        let say = |text: Text| self.style.say(&text);
        if line.count == 0 {
            return say(if self.trace.is_whole { words::NEVER_RAN } else { words::NOT_YET });
        }

        let branch = line.times_true.map(|times| match times {
            0 => say(words::NEVER_TRUE),
            _ => say(words::times_true(times)),
        });
        let correction = self.correction(number).map(say);
        let printed = self.trace.printed_by(|line| line == number);
        let taken: usize = branch.iter().chain(&correction).map(|it| display_width(it) + 2).sum();
        let mut room = room.saturating_sub(taken);
        let mut lists_left = line.assigned.len() + usize::from(!printed.is_empty());

        let mut parts = Vec::from_iter(branch);
        for assigned in &line.assigned {
            let list = values(assigned, room / lists_left);
            room = room.saturating_sub(display_width(&list) + 2);
            lists_left -= 1;
            parts.push(list);
        }
        if !printed.is_empty() {
            let text = if printed.trim().is_empty() { &printed } else { printed.trim_end() };
            let text = if text.trim_matches(' ').is_empty() {
                text.replace(' ', "·")
            } else {
                one_line(text)
            };
            let room = room.saturating_sub(display_width(&say(words::printed(""))));
            parts.push(say(words::printed(shortened_in_the_middle(&text, room))));
        }
        parts.into_iter().chain(correction).join("; ")
    }

    /// What should have been printed, if this line printed the first wrong word.
    fn correction(&self, number: usize) -> Option<Text> {
        let Attempt { case, run, .. } = self.attempt;
        let difference = self.report.difference(self.attempt)?;
        let (output, answer) =
            (&run.stdout[difference.in_output..], &case.expected[difference.in_expected..]);
        let (wrong, right) = (words_of(output).next()?, words_of(answer).next()?);
        if wrong == right || self.trace.line_that_printed(difference.in_output) != Some(number) {
            return None;
        }
        let [wrong, right] = [wrong, right].map(|word| shortened(&safe(word), LEAST_ROOM));
        let is_one_word = words_of(&case.expected).nth(1).is_none();
        Some(if is_one_word {
            words::right_answer(right)
        } else {
            words::first_wrong_word(wrong, right)
        })
    }
}

/// As many of the first and the last values as fit in `room` columns, and at least one of each.
fn values(assigned: &Assigned, room: usize) -> String {
    let all = assigned.values().collect_vec();
    let with_ends = |head: usize, tail: usize| {
        let entry = |(place, Value { name, text }): (usize, &&Value)| match name.find('[') {
            _ if place == 0 => format!("{name} = {text}"),
            Some(bracket) => format!("{} = {text}", &name[bracket..]),
            None => text.clone(),
        };
        let mut entries = all.iter().enumerate().map(entry).collect_vec();
        if head + tail < all.len() || !assigned.last.is_empty() {
            entries.splice(head..all.len() - tail, ["…".to_owned()]);
        }
        one_line(&entries.join(", "))
    };
    let lists =
        (all.len().min(2)..=all.len()).rev().map(|kept| with_ends(kept.div_ceil(2), kept / 2));
    let list = lists.find_or_last(|list| display_width(list) <= room).unwrap_or_default();
    // A gap within one value, such as a table, would look like a gap between two of its items.
    let shorten = if all.len() == 1 { shortened } else { shortened_in_the_middle };
    shorten(&list, room.max(LEAST_ROOM / 2))
}

fn one_line(text: &str) -> String {
    safe(text).replace('\n', "⏎")
}

fn shortened(text: &str, room: usize) -> String {
    console::truncate_str(text, room.max(1), "…").into_owned()
}

fn shortened_in_the_middle(text: &str, room: usize) -> String {
    if display_width(text) <= room {
        return text.to_owned();
    }
    let reversed = |text: &str| text.chars().rev().collect::<String>();
    let end = reversed(&console::truncate_str(&reversed(text), room / 2, ""));
    shortened(text, room - room / 2) + &end
}
