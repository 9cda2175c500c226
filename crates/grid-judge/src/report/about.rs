//! The problems, and one problem's statement.

use itertools::Itertools;

use super::Style;
use super::page::Page;
use crate::cases::{Case, Origin};
use crate::problems::{ALL, Bound, Problem};
use crate::terminal;
use crate::words::{Locale, Text, about as words, report};

/// `command` is what the user typed.
pub fn list(style: Style, command: &str) -> String {
    let mut rows =
        vec![words::HEADINGS.iter().map(|heading| style.bold(&style.say(heading))).collect_vec()];
    for problem in ALL {
        rows.push(vec![
            problem.number.to_string(),
            title(problem, style),
            style.say(&report::seconds(problem.limits.time.as_secs_f64())),
            format!("{} MB", problem.limits.megabytes),
        ]);
    }

    let mut page = Page::new(style);
    page.verbatim(&terminal::table(&rows, |col| col > 1));
    page.prose(&[words::more(command)]);
    page.finish()
}

/// People know a problem by its Korean title, so that is given in either language.
fn title(problem: &Problem, style: Style) -> String {
    let title = &problem.statement.title;
    let (own, korean) = (title.get(style.locale), title.get(Locale::Ko));
    if own == korean { own.to_owned() } else { format!("{own} ({korean})") }
}

pub fn statement(problem: &Problem, stored: &[Case], style: Style) -> String {
    let wrapped = |text: &Text| style.wrap(&style.say(text), "", "");
    let (statement, limits) = (&problem.statement, &problem.limits);
    let mut page = Page::new(style);

    page.verbatim(&style.bold(&format!("{} {}", problem.number, title(problem, style))));
    for paragraph in style.say(&statement.rules).lines() {
        page.verbatim(&style.wrap(paragraph, "", ""));
    }
    page.titled(&words::INPUT, &wrapped(&statement.input));
    page.titled(&words::OUTPUT, &wrapped(&statement.output));

    let range =
        |Bound { name, range }: &Bound| format!("{} ≤ {name} ≤ {}", range.start(), range.end());
    let mut lines = limits.header.iter().map(range).collect_vec();
    lines.extend(limits.largest_answer.map(|most| wrapped(&words::largest_answer(most))));
    lines.push(wrapped(&words::resources(limits.time.as_secs_f64(), limits.megabytes)));
    let allowances = if limits.has_extra_time { words::EXTRA_TIME } else { words::NO_EXTRA_TIME };
    lines.push(wrapped(&allowances));
    page.titled(&words::LIMITS, &lines.join("\n"));

    for (number, sample) in (1..).zip(stored.iter().filter(|case| case.origin == Origin::Sample)) {
        page.titled(&words::sample_input(number), &sample.input);
        page.titled(&words::sample_output(number), &sample.expected.to_string());
    }

    let mut mistakes = problem.mistakes.iter().map(|mistake| {
        style.wrap(&format!("{}: {}", mistake.name, style.say(&mistake.explanation)), "- ", "  ")
    });
    if !problem.mistakes.is_empty() {
        page.titled(&words::MISTAKES, &mistakes.join("\n"));
    }
    page.finish()
}
