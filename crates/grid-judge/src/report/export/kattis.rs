//! The Kattis package format in its legacy version, which DOMjudge loads too.

use std::time::Duration;

use itertools::Itertools;

use crate::language::Language;
use crate::problem::builtin::{Definition, Programs};
use crate::problem::{Bound, Case, Origin};
use crate::support::MEGABYTE;
use crate::support::files::NewFile;
use crate::support::words::{Locale, Text, about};

const STRICT_INPUT: &str = program_text!("strict_input.h");

/// The megabytes that are added to the memory limit. DOMjudge reserves 128 MB of the limit for the
/// JVM itself. If that leaves no memory for the heap, DOMjudge reports an internal error and
/// disables Java on the server.
const JVM_MEGABYTES: u64 = 256;
/// The smallest time limit that a package states. Kattis and DOMjudge count the JVM's start-up time
/// as part of a run, so a shorter limit could reject a correct Java solution.
const LEAST_TIME: Duration = Duration::from_secs(1);

pub fn files(problem: &Definition, cases: &[Case]) -> Vec<NewFile> {
    let programs = &problem.programs;
    let mut files = configuration(problem);
    files.push(NewFile::new("problem_statement/problem.en.tex", latex(problem)));
    // The format builds its statements with pdfLaTeX, which cannot typeset Hangul. So the Korean
    // statement is attached as a Markdown file.
    files.push(NewFile::new("attachments/statement-ko.md", markdown(problem, Locale::Ko)));
    files.extend(data(cases));
    files.extend(validator(problem, programs));
    files.extend(submissions(programs));
    files
}

/// Returns the files of the package, plus `problem.html` at its root. DOMjudge shows a statement
/// only if it is at the root. Kattis's tools do not allow that file, so it is added only for
/// DOMjudge.
pub fn files_for_domjudge(problem: &Definition, cases: &[Case]) -> Vec<NewFile> {
    let mut files = files(problem, cases);
    files.push(NewFile::new("problem.html", html(problem, cases)));
    files
}

/// Returns the files that state the limits. Kattis and DOMjudge apply the same limits to every
/// language, so the package states the largest time and memory that Java or Python is allowed.
fn configuration(problem: &Definition) -> Vec<NewFile> {
    let Definition { number, resources, .. } = problem;
    let languages = || ["java", "python"].into_iter().filter_map(Language::named);
    let times = languages()
        .filter(|_| resources.has_extra_time)
        .map(|language| language.time_allowed(resources.time));
    let seconds = times.fold(resources.time, Duration::max).max(LEAST_TIME).as_secs_f64();
    let memory = languages()
        .map(|language| language.memory_allowed(resources.megabytes * MEGABYTE))
        .fold(0, u64::max);
    let megabytes = memory / MEGABYTE + JVM_MEGABYTES;

    let title = problem.title.get(Locale::En);
    let yaml = format!(
        "name: {title}\nsource: Baekjoon Online Judge {number}\nlimits:\n  memory: {megabytes}\n"
    );
    // In the legacy format, `problem.yaml` has no key for the time limit, and unknown keys are
    // refused. So the time limit goes into DOMjudge's own file.
    let ini = format!("timelimit = {seconds}\n");
    vec![NewFile::new("problem.yaml", yaml), NewFile::new("domjudge-problem.ini", ini)]
}

/// The files of the cases. Their numbers are padded with zeros, since the cases run in the order of
/// their names.
fn data(cases: &[Case]) -> Vec<NewFile> {
    let digits = cases.len().to_string().len();
    let mut files = Vec::new();
    for (number, case) in (1..).zip(cases) {
        let trap = match case.origin {
            Origin::Generated => case.name.split(' ').next().unwrap_or_default(),
            _ => case.name.rsplit('/').next().unwrap_or_default(),
        };
        let trap = trap.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let stem = match case.origin {
            Origin::Sample => format!("data/sample/{number:0digits$}"),
            _ => [&*format!("data/secret/{number:0digits$}")].into_iter().chain(trap).join("-"),
        };
        files.push(NewFile::new(format!("{stem}.in"), &*case.input));
        files.push(NewFile::new(format!("{stem}.ans"), case.answer_file()));
    }
    files
}

fn validator(problem: &Definition, programs: &Programs) -> [NewFile; 3] {
    let mut limits = String::from("// The limits of the statement.\n#pragma once\n\n");
    for Bound { name, range } in problem.statement.header {
        let (least, most) = (range.start(), range.end());
        limits += &format!("constexpr int LEAST_{name} = {least}, MOST_{name} = {most};\n");
    }
    let largest = problem.statement.largest_answer.unwrap_or(i64::MAX as u64);
    limits += &format!("constexpr unsigned long long LARGEST_ANSWER = {largest};\n");

    let file =
        |name: &str, text: &str| NewFile::new(format!("input_validators/validate/{name}"), text);
    [
        file("validate.cpp", programs.validator),
        file("strict_input.h", STRICT_INPUT),
        file("problem_limits.h", &limits),
    ]
}

fn submissions(programs: &Programs) -> Vec<NewFile> {
    let mut files = vec![NewFile::new("submissions/accepted/textbook.cpp", programs.accepted)];
    for program in programs.wrong {
        let text = programs.accepted.replace(program.right, program.wrong);
        let text = format!("// Wrong on purpose: {}.\n{text}", program.name);
        files.push(NewFile::new(format!("submissions/wrong_answer/{}.cpp", program.name), text));
    }
    files
}

/// The statement: the rules, and then each section under its `heading`. `between` writes the range
/// of one number.
fn sections(
    problem: &Definition,
    locale: Locale,
    heading: fn(&str) -> String,
    between: fn(&Bound) -> String,
) -> String {
    let statement = &problem.statement;
    let say = |text: &Text| text.get(locale).replace('\n', "\n\n");

    let mut parts =
        vec![say(&statement.rules), heading(&say(&about::INPUT)), say(&statement.input)];
    parts.push(statement.header.iter().map(between).join(", "));
    parts.extend(statement.largest_answer.map(|most| say(&about::largest_answer(most))));
    parts.extend([heading(&say(&about::OUTPUT)), say(&statement.output)]);
    parts.join("\n\n")
}

fn latex(problem: &Definition) -> String {
    let heading = |title: &str| format!("\\section*{{{title}}}");
    let between = |bound: &Bound| {
        format!("${} \\le {} \\le {}$", bound.range.start(), bound.name, bound.range.end())
    };
    let title = problem.title.get(Locale::En);
    format!("\\problemname{{{title}}}\n\n{}\n", sections(problem, Locale::En, heading, between))
}

fn markdown(problem: &Definition, locale: Locale) -> String {
    let between =
        |bound: &Bound| format!("{} ≤ {} ≤ {}", bound.range.start(), bound.name, bound.range.end());
    let title = problem.title.get(locale);
    format!("# {title}\n\n{}\n", sections(problem, locale, |title| format!("## {title}"), between))
}

/// The statement as a web page, in Korean and then in English, with the samples.
fn html(problem: &Definition, cases: &[Case]) -> String {
    let mut page = String::from("<!DOCTYPE html>\n<meta charset=\"utf-8\">\n");
    for locale in [Locale::Ko, Locale::En] {
        let text = markdown(problem, locale).replace('&', "&amp;").replace('<', "&lt;");
        for block in text.trim_end().split("\n\n") {
            page += &match block.split_once(' ') {
                Some(("#", title)) => format!("<h1>{title}</h1>\n"),
                Some(("##", title)) => format!("<h2>{title}</h2>\n"),
                _ => format!("<p>{block}</p>\n"),
            };
        }

        let block = |title: Text, text: &str| {
            format!("<h2>{}</h2>\n<pre>{text}</pre>\n", title.get(locale))
        };
        let samples = cases.iter().filter(|case| case.origin == Origin::Sample);
        for (number, sample) in (1..).zip(samples) {
            page += &block(about::sample_input(number), &sample.input);
            page += &block(about::sample_output(number), &sample.expected);
        }
    }
    page
}
