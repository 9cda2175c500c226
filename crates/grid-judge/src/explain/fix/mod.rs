//! `--find-fix`: the search for one small edit that makes a solution pass.
//!
//! Edits are built in batches and screened on a few cases. One that gets through is offered only
//! after the whole judge has accepted it, on fresh cases too.

mod screening;

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::parallel::in_parallel;
use itertools::Itertools;
use screening::Screening;

use crate::Result;
use crate::cases::{TestSet, generated};
use crate::judge::{Attempt, Finding, Report, Scope, Settings, Stage, Verdict, judge};
use crate::source::Source;
use crate::source::edits::{Edit, Odds, edits};
use crate::source::tokens::{Kind, Syntax, tokens};
use crate::toolchain::{Leniency, Program};

/// Making the edits of a longer source would take a large part of the time.
const MOST_TOKENS: usize = 5000;
// How many ranks of `Odds` an edit moves up when a finding points at its line.
const RANKS_FOR_A_SUSPECT: i8 = 2;
const RANKS_FOR_AN_ARRAY: i8 = 3;

/// How a search came out.
pub enum FixSearch {
    /// We cannot edit this language, or a command.
    NotPossible,
    NotFound {
        tried: usize,
        edits: usize,
    },
    Found {
        fix: Fix,
        tried: usize,
    },
}

pub struct Fix {
    pub lines: Vec<ChangedLine>,
    /// How many it passed.
    pub cases: usize,
}

pub struct ChangedLine {
    /// From 1.
    pub number: usize,
    pub before: String,
    pub after: String,
}

/// Searches for `time`. An edit that is being judged by then is judged to the end.
pub fn search(
    program: &Program<'_>,
    tests: &TestSet,
    settings: &Settings<'_>,
    report: &Report,
    time: Duration,
) -> Result<FixSearch> {
    let syntax = program.language.and_then(|language| language.syntax);
    let (Some(source), Some(syntax)) = (program.source(), syntax) else {
        return Ok(FixSearch::NotPossible);
    };
    if tokens(&source.text, syntax).len() > MOST_TOKENS {
        return Ok(FixSearch::NotPossible);
    }
    let deadline = Instant::now() + time;
    let is_late = || Instant::now() > deadline;

    let edits = likeliest_first(source, syntax, report);
    let mut screening = Screening::new(tests, report);
    let mut tried = 0;
    let mut rest = &edits[..];
    while !rest.is_empty() && !is_late() {
        (settings.progress)(Stage::Fixing, tried, edits.len());

        // The first round is a short one, since the likeliest edits are in it.
        let batch_size = program.batch_size() / if tried == 0 { 2 } else { 1 };
        let round;
        (round, rest) = rest.split_at(rest.len().min(batch_size * settings.workers));
        let batches = round.chunks(round.len().div_ceil(settings.workers)).collect_vec();
        let results = in_parallel(settings.workers, batches.len(), |index| -> Result<_> {
            let texts =
                batches[index].iter().map(|edit| as_built(program, source, edit)).collect_vec();
            let variants = program.variants(&texts, &is_late)?;
            let survivors = screening.survivors(&variants, variants.built(), &is_late)?;
            Ok((variants, survivors, !is_late()))
        });

        for (batch, result) in batches.iter().zip(results) {
            let (variants, mut survivors, is_whole) = result?;
            tried += if is_whole { batch.len() } else { 0 };
            while !survivors.is_empty() && !is_late() {
                let survivor = survivors.remove(0);
                if !screening.passes_large_cases(&variants, survivor, &is_late)? {
                    continue;
                }
                let edited = batch[survivor].apply(&source.text);
                match verify(program, &edited, tests, settings, report)? {
                    Verification::Passed(fix) => return Ok(FixSearch::Found { fix, tried }),
                    Verification::Failed(Some(attempt)) => {
                        screening.add(&attempt);
                        survivors = screening.survivors(&variants, survivors, &is_late)?;
                    }
                    Verification::Failed(None) => {}
                }
            }
        }
    }
    Ok(FixSearch::NotFound { tried, edits: edits.len() })
}

/// Edits on a line that a finding points at, or that declares a name of that line, move up. The
/// declarations of its arrays move furthest, since such a finding is most often an index out of bounds.
fn likeliest_first(source: &Source, syntax: Syntax, report: &Report) -> Vec<Edit> {
    let leads = report.findings.iter().filter(|it| !it.is_warning());
    let mut suspects = leads.filter_map(Finding::line).collect_vec();

    let tokens = tokens(&source.text, syntax);
    let mut arrays = Vec::new();
    let mut others = Vec::new();
    for (name, next) in tokens.iter().tuple_windows() {
        if name.kind == Kind::Word && suspects.contains(&name.line) {
            let first_line = tokens.iter().find(|it| it.text == name.text).map(|it| it.line);
            if next.text == "[" { arrays.extend(first_line) } else { others.extend(first_line) }
        }
    }
    suspects.extend(others);

    let mut edits = edits(&source.text, syntax);
    edits.sort_by_cached_key(|edit| {
        let lines = edit.lines(&source.text);
        let ranks_up = match edit.odds {
            Odds::Remote => 0,
            Odds::Best if lines.iter().all(|line| arrays.contains(line)) => RANKS_FOR_AN_ARRAY,
            _ if lines.iter().any(|line| arrays.contains(line) || suspects.contains(line)) => {
                RANKS_FOR_A_SUSPECT
            }
            _ => 0,
        };
        (edit.odds as i8 - ranks_up, edit.odds)
    });
    edits
}

/// The edited text, with the spaces that the program was built with.
fn as_built(program: &Program<'_>, source: &Source, edit: &Edit) -> String {
    let edited = Source { text: edit.apply(&source.text), ..source.clone() };
    let has_odd_spaces =
        program.leniencies().iter().any(|it| matches!(it, Leniency::OddSpace { .. }));
    edited.with_plain_spaces().filter(|_| has_odd_spaces).map_or(edited.text, |(_, plain)| plain)
}

enum Verification {
    Passed(Fix),
    /// With the failure, if there was one.
    Failed(Option<Arc<Attempt>>),
}

fn verify(
    program: &Program<'_>,
    edited: &str,
    tests: &TestSet,
    settings: &Settings<'_>,
    original: &Report,
) -> Result<Verification> {
    let lines = changed_lines(program.source().map_or("", |source| &source.text), edited);
    let Some(edited) = program.rebuild(edited.to_owned())? else {
        return Ok(Verification::Failed(None));
    };

    // The search has seen the test set, so cases that it has not seen follow.
    let mut cases =
        Vec::from_iter(original.counterexample.iter().map(|it| it.attempt.case.clone()));
    cases.extend(tests.cases.iter().cloned());
    let mut cases = cases.into_iter().unique_by(|case| case.input.clone()).collect_vec();
    let missing = settings.effort.generated_cases.saturating_sub(cases.len());
    generated::extend(
        &mut cases,
        tests.problem,
        !tests.seed,
        missing + settings.effort.generated_cases / 2,
    )?;

    let settings = Settings { scope: Scope::Verdict, ..*settings };
    let report = judge(&TestSet::of(tests.problem, tests.seed, cases), &*edited, &settings)?;
    if report.verdict != Verdict::Accepted {
        return Ok(Verification::Failed(report.counterexample.map(|it| it.attempt)));
    }

    let keeps_layout = lines.iter().all(keeps_layout);
    if report.findings.iter().any(|finding| may_explain_the_change(finding, original, keeps_layout))
    {
        return Ok(Verification::Failed(None));
    }
    Ok(Verification::Passed(Fix { lines, cases: report.attempts.len() }))
}

/// An edit can pass by moving a stray access onto memory where it does no harm. So undefined
/// behaviour is let stand only on a line where the original has it too, after an edit of the logic.
fn may_explain_the_change(finding: &Finding, original: &Report, keeps_layout: bool) -> bool {
    match finding {
        Finding::Uninitialised { .. } => true,
        Finding::UndefinedBehaviour { .. } => {
            let is_same =
                |old: &Finding| old.kind() == finding.kind() && old.line() == finding.line();
            !keeps_layout || !original.findings.iter().any(is_same)
        }
        _ => false,
    }
}

/// Whether a changed line surely declares nothing, so that every variable stays where it was.
fn keeps_layout(line: &ChangedLine) -> bool {
    let first = line.before.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
    first.is_some_and(|word| {
        ["if", "else", "while", "for", "return", "printf", "cout"].contains(&word)
    })
}

fn changed_lines(before: &str, after: &str) -> Vec<ChangedLine> {
    let pairs = (1..).zip(before.lines().zip(after.lines()));
    let changed = pairs.filter(|(_, (before, after))| before != after);
    let line = |(number, (before, after)): (usize, (&str, &str))| ChangedLine {
        number,
        before: before.to_owned(),
        after: if after.trim().is_empty() { String::new() } else { after.to_owned() },
    };
    changed.map(line).collect()
}
