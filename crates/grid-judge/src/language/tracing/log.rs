//! Reading the log that a traced program writes. All the tracers in `programs/tracer` write one format.
//!
//! A *site* is a place in the source with a probe. Each record ends with the ASCII record separator,
//! and the unit separator divides its fields:
//!
//! | record | meaning |
//! |---|---|
//! | `site KIND LINE LABEL` | the next site, for a tracer that adds its own probes |
//! | `write SITE BUFFER TEXT` | this text went to a buffer of the program's, or to stdout, which is 0 |
//! | `count SITE COUNT SAMPLES VALUE…` | how often a site ran, how often a timer found it running, and its first and last values |
//! | `snapshot` or `end` | the counts before it are whole; `end` says that the program is over |
//! | `start SITE` | a snapshot as a site first runs. If no other follows, the program got no further |
//!
//! A value's indices follow it, each after a group separator. A snapshot is written whenever
//! the run has grown longer by an eighth, so a program that is stopped leaves its trace so far.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::{Assigned, Line, Operand, Trace, Value, Written};

pub const FILE: &str = "grid-judge.log";
/// No tracer has room for more.
pub const MOST_SITES: usize = 4096;
const FIRST_RECORD: &str = "log\x1e";
const STDOUT: &str = "0";
/// A tracer's text for a value that it cannot show, such as an object of the program's own class.
const UNKNOWN: &str = "?";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub kind: SiteKind,
    pub line: usize,
    /// The name of what it reads, with `[]` for each index.
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteKind {
    /// The start of a statement or of a function.
    Statement,
    /// The start of a loop's body. The site before it is the loop's own statement.
    Round,
    /// The start of a body that is on the line of its `if`.
    Branch,
    /// What a statement has assigned.
    Value,
    /// What the line that crashes reads.
    Operand,
    /// The length of what the line that crashes indexes.
    Length,
}

#[derive(Clone, Default)]
struct Tally<'a> {
    count: u64,
    samples: usize,
    values: Vec<&'a str>,
}

type Snapshot<'a> = HashMap<usize, Tally<'a>>;

/// The trace in the log that `text` ends with. `None` if it has no whole snapshot.
pub fn read(text: &str, mut sites: Vec<Site>) -> Option<Trace> {
    let (_, log) = text.split_once(FIRST_RECORD)?;
    let (whole_records, _) = log.rsplit_once('\x1e')?;
    let mut snapshots = Vec::new();
    let mut snapshot = Snapshot::new();
    let mut buffers = Buffers::default();
    let (mut is_whole, mut stuck_line) = (false, None);
    for record in whole_records.split('\x1e') {
        match record.split('\x1f').collect_vec()[..] {
            ["site", kind, line, label] => {
                sites.push(Site {
                    kind: kind_named(kind)?,
                    line: line.parse().ok()?,
                    label: label.into(),
                });
            }
            ["write", site, buffer, text] => {
                buffers.write(buffer, sites.get(site.parse::<usize>().ok()?)?.line, text);
            }
            ["count", site, count, samples, ref values @ ..] => {
                let (count, samples) = (count.parse().ok()?, samples.parse().ok()?);
                snapshot
                    .insert(site.parse().ok()?, Tally { count, samples, values: values.into() });
            }
            ["start", site] => {
                stuck_line = Some(sites.get(site.parse::<usize>().ok()?)?.line);
                snapshots.push(std::mem::take(&mut snapshot));
            }
            [kind @ ("snapshot" | "end")] => {
                is_whole |= kind == "end";
                stuck_line = None;
                snapshots.push(std::mem::take(&mut snapshot));
            }
            _ => return None,
        }
    }

    let last = snapshots.last()?;
    let total = |snapshot: &Snapshot<'_>| snapshot.values().map(|it| it.samples).sum::<usize>();
    let halfway = snapshots.iter().rfind(|it| 2 * total(it) <= total(last)).unwrap_or(last);
    let mut trace = Trace { is_whole, stuck_line, written: buffers.stdout(), ..Trace::default() };
    trace.lines = lines(&sites, last, halfway);
    trace.operands = operands(&sites, last);
    Some(trace)
}

fn kind_named(name: &str) -> Option<SiteKind> {
    Some(match name {
        "statement" => SiteKind::Statement,
        "round" => SiteKind::Round,
        "branch" => SiteKind::Branch,
        "value" => SiteKind::Value,
        "operand" => SiteKind::Operand,
        "length" => SiteKind::Length,
        _ => return None,
    })
}

fn lines(sites: &[Site], last: &Snapshot<'_>, halfway: &Snapshot<'_>) -> BTreeMap<usize, Line> {
    let tally = |snapshot: &Snapshot<'_>, site| {
        snapshot.get(&site).map_or((0, 0), |tally: &Tally<'_>| (tally.count, tally.samples))
    };
    let has_run_lately = |site| tally(last, site).0 > tally(halfway, site).0;
    // If something has lately run for the first time, a loop before it may have ended.
    let has_moved_on =
        (0..sites.len()).any(|site| tally(halfway, site).0 == 0 && has_run_lately(site));

    let mut lines = BTreeMap::<usize, Line>::new();
    // The site whose count a line shows is the first on it that ran.
    let mut counted_sites = HashMap::new();
    for (number, site) in sites.iter().enumerate() {
        if matches!(site.kind, SiteKind::Operand | SiteKind::Length) {
            continue;
        }
        let (count, samples) = tally(last, number);
        let line = lines.entry(site.line).or_default();
        line.late_samples += samples.saturating_sub(tally(halfway, number).1);
        let follows_counted = counted_sites.get(&site.line).is_some_and(|it| it + 1 == number);
        match site.kind {
            SiteKind::Statement if line.count == 0 => {
                line.count = count;
                counted_sites.insert(site.line, number);
            }
            SiteKind::Round => {
                if follows_counted {
                    line.count = line.count.max(count);
                }
                let has_restarted = has_run_lately(number.saturating_sub(1));
                if has_run_lately(number) && !has_restarted && !has_moved_on {
                    line.unended_rounds = Some(count);
                }
            }
            SiteKind::Branch if follows_counted => line.times_true = Some(count),
            SiteKind::Value => {
                line.assigned.extend(last.get(&number).and_then(|it| assigned(site, it)))
            }
            _ => {}
        }
    }
    lines
}

/// `None` if the tracer could show none of the values.
fn assigned(site: &Site, tally: &Tally<'_>) -> Option<Assigned> {
    let value = |text: &&str| {
        let mut parts = text.split('\x1d');
        let text = parts.next().unwrap_or_default().to_owned();
        let name = parts
            .fold(site.label.clone(), |name, index| name.replacen("[]", &format!("[{index}]"), 1));
        Value { name, text }
    };
    let mut first = tally.values.iter().map(value).collect_vec();
    let is_unknown = |value: &Value| {
        value.text.contains(UNKNOWN)
            && !value.text.contains(|c: char| c.is_alphanumeric() || "'\"".contains(c))
    };
    if first.iter().all(is_unknown) {
        return None;
    }
    let is_cut = tally.count > first.len() as u64;
    let last = if is_cut { first.split_off(first.len() / 2) } else { Vec::new() };
    Some(Assigned { first, last })
}

fn operands(sites: &[Site], last: &Snapshot<'_>) -> Vec<Operand> {
    let operand = |(number, site): (usize, &Site)| {
        let is_a_length = site.kind == SiteKind::Length;
        let text = *last.get(&number)?.values.last()?;
        let value = Value { name: site.label.clone(), text: text.to_owned() };
        ((is_a_length || site.kind == SiteKind::Operand) && text != UNKNOWN)
            .then_some(Operand { value, is_a_length })
    };
    sites.iter().enumerate().filter_map(operand).unique().collect()
}

/// What has been written to each buffer, and has not been seen to leave it.
#[derive(Default)]
struct Buffers<'a>(BTreeMap<&'a str, Vec<Written>>);

impl<'a> Buffers<'a> {
    /// A `text` that is all that another buffer holds came from there, and keeps the lines that wrote it.
    fn write(&mut self, buffer: &'a str, line: usize, text: &str) {
        let mut others = self.0.iter_mut().filter(|(other, _)| ![buffer, STDOUT].contains(other));
        let moved = others.find_map(|(_, held)| as_pieces_of(held, text).inspect(|_| held.clear()));
        let pieces = moved.unwrap_or_else(|| vec![Written { line, text: text.to_owned() }]);
        self.0.entry(buffer).or_default().extend(pieces);
    }

    fn stdout(mut self) -> Vec<Written> {
        self.0.remove(STDOUT).unwrap_or_default()
    }
}

/// The `text`, cut into the pieces that a buffer `held`, if both are the same but for space at the end.
fn as_pieces_of(held: &[Written], text: &str) -> Option<Vec<Written>> {
    let mut rest = text;
    let mut pieces = Vec::new();
    for Written { line, text } in held {
        let is_the_end = || rest.trim_end() == text.trim_end();
        let after = rest.strip_prefix(text).or_else(|| is_the_end().then_some(""))?;
        pieces.push(Written { line: *line, text: rest[..rest.len() - after.len()].to_owned() });
        rest = after;
    }
    pieces.last_mut()?.text += rest;
    rest.trim().is_empty().then_some(pieces)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    /// The trace of a loop on line 1 and a statement on line 2, from records with `;` and `,` as separators.
    fn trace_of(records: &str) -> Option<Trace> {
        let log = format!("log;site,statement,1,;site,round,1,;site,statement,2,;{records}");
        read(&log.replace(';', "\x1e").replace(',', "\x1f"), Vec::new())
    }

    #[rstest]
    #[case::still_going("count,0,1,0;count,1,90,9", Some(90))]
    #[case::started_again("count,0,2,0;count,1,90,9", None)]
    #[case::ended("count,0,1,0;count,1,90,8;count,2,1,1", None)]
    fn a_loop_is_unended_only_if_nothing_else_has_begun(
        #[case] last: &str,
        #[case] rounds: Option<u64>,
    ) {
        let trace = trace_of(&format!("count,0,1,0;count,1,40,4;snapshot;{last};snapshot;"));
        assert_eq!(trace.unwrap().lines[&1].unended_rounds, rounds);
    }

    #[test]
    fn a_log_that_was_cut_off_gives_its_last_whole_snapshot() {
        let trace = trace_of("count,2,5,0;snapshot;count,2,7,0;snap").unwrap();
        assert_eq!((trace.lines[&2].count, trace.is_whole), (5, false));
        assert!(trace_of("count,2,5,0;").is_none());
    }
}
