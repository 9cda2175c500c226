//! The output of the `about` command: a list of problems, or the statement of one problem.

use itertools::Itertools;

use super::Style;
use super::page::Page;
use crate::problem::{Bound, Case, Info, Insight, Problem};
use crate::support::terminal;
use crate::support::words::{Counted, Locale, about as words, report};

/// Returns a table of the built-in `problems`, followed by the number of problems in the library if
/// `in_library` gives it. `command` is the command with which the user starts the judge. The advice
/// under the table quotes it.
pub fn list(problems: &[&Info], in_library: Option<usize>, style: Style, command: &str) -> String {
    let mut rows =
        vec![words::HEADINGS.iter().map(|heading| style.bold(&style.say(heading))).collect_vec()];
    for problem in problems {
        rows.push(vec![
            problem.id.clone(),
            title(problem, style),
            style.say(&report::seconds(problem.resources.time.as_secs_f64())),
            format!("{} MB", problem.resources.megabytes),
        ]);
    }

    let mut page = Page::new(style);
    page.verbatim(&terminal::table(&rows, |col| col > 1));
    let library = in_library.map(|count| words::library_has(Counted(count, "problem"), command));
    page.prose(&library.into_iter().chain([words::more(command)]).collect_vec());
    page.finish()
}

/// The problems that a search has found, each as its id and its title.
pub fn matches(rows: &[Vec<String>], style: Style, command: &str) -> String {
    let rows =
        rows.iter().map(|row| row.iter().map(|cell| terminal::safe(cell)).collect()).collect_vec();
    let mut page = Page::new(style);
    page.verbatim(&terminal::table(&rows, |_| false));
    page.prose(&[words::more(command)]);
    page.finish()
}

/// Returns a problem's title. People know a problem by its Korean title, so an English title is
/// followed by the Korean title in parentheses.
fn title(problem: &Info, style: Style) -> String {
    let title = &problem.title;
    let (own, korean) = (title.get(style.locale), title.get(Locale::Ko));
    if own == korean { own.to_owned() } else { format!("{own} ({korean})") }
}

pub fn statement(
    problem: &dyn Problem,
    samples: &[Case],
    with_hints: bool,
    style: Style,
) -> String {
    let info = problem.info();
    let mut page = Page::new(style);
    let heading = terminal::safe(&format!("{} {}", info.id, title(info, style)));
    page.verbatim(&style.bold(heading.trim_end()));
    info.link.iter().for_each(|link| page.verbatim(&terminal::safe(link)));
    if let Some(refusal) = &info.refusal {
        page.prose(&[words::cannot_be_judged(refusal.text())]);
    }

    let mut limits = Vec::new();
    if let Some(Insight { statement, .. }) = problem.insight() {
        for paragraph in style.say(&statement.rules).lines() {
            page.verbatim(&style.wrap(paragraph, "", ""));
        }
        page.titled(&words::INPUT, &style.paragraph(&statement.input));
        page.titled(&words::OUTPUT, &style.paragraph(&statement.output));

        for Bound { name, range } in statement.header {
            limits.push(format!("{} ≤ {name} ≤ {}", range.start(), range.end()));
        }
        limits.extend(
            statement.largest_answer.map(|most| style.paragraph(&words::largest_answer(most))),
        );
    }
    let resources = info.resources;
    limits.push(
        style.paragraph(&words::resources(resources.time.as_secs_f64(), resources.megabytes)),
    );
    let allowances = match (resources.has_extra_time, resources.has_extra_memory) {
        (true, _) => words::EXTRA_TIME,
        (false, true) => words::NO_EXTRA_TIME,
        (false, false) => words::NO_EXTRAS,
    };
    limits.push(style.paragraph(&allowances));
    page.titled(&words::LIMITS, &limits.join("\n"));

    for (number, sample) in (1..).zip(samples) {
        page.titled(&words::sample_input(number), &terminal::safe(&sample.input));
        page.titled(&words::sample_output(number), &terminal::safe(&sample.expected));
    }

    if let Some(Insight { mistakes, .. }) = problem.insight().filter(|_| with_hints) {
        let mut items = mistakes.iter().map(|mistake| {
            let item = format!("{}: {}", mistake.name, style.say(&mistake.explanation));
            style.wrap(&item, "- ", "  ")
        });
        page.titled(&words::MISTAKES, &items.join("\n"));
    }
    page.finish()
}
