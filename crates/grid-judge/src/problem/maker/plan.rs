//! What the driver is asked to draw, and its reply. `programs/driver/drawer.h` has the format.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;

use super::Site;

/// How a site's values are drawn, within the bounds that the validator gives at each read. For a text
/// the values are places in its alphabet, or in its list of words.
#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    Between(i64, i64),
    /// So many steps above the lower bound.
    Low(i64, i64),
    /// So many steps below the upper bound.
    High(i64, i64),
    Pick(Vec<i64>),
    /// In order, round and round.
    Listed(Vec<i64>),
    /// Over the lowest so many values.
    Rising(i64),
    Falling(i64),
    Alternating,
    /// Of any magnitude, and often next to a power of two or ten.
    Scaled,
    /// Another number of the input, or a sum of some.
    Echo,
    /// The next digit of the plan's ordinal in this radix, above the lower bound.
    Digit(i64),
    /// One end of an edge. `flipped` is the percentage that go from the higher vertex.
    Edge {
        graph: Graph,
        other: Site,
        flipped: i64,
    },
    OtherEnd,
    /// An array of each vertex's parent.
    Parent(Graph),
    /// A board with one long corridor.
    Winding {
        open: i64,
        wall: i64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Graph {
    Random,
    Path,
    Star,
    Deep,
    Binary,
    Dense,
    Parallel,
}

/// A later one replaces an earlier one of its kind.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Main(Rule),
    /// It takes the main rule's place for some values.
    Other {
        percent: i64,
        rule: Rule,
    },
    /// It does so in every test case but the first.
    Later(Rule),
    /// Some of the authors' values, the commonest first. A value that a check refuses may become one.
    Usual(Vec<i64>),
    /// It narrows the bounds.
    Window(i64, i64),
    Size,
    Alphabet(Vec<u8>),
    /// One more for its list of words.
    Word(String),
    AsWords,
    /// A text is as long as that site's last value.
    LengthOf(Site),
    /// At least `gap` above the `other` site's last value, or below it if the `sign` is −1.
    Order {
        other: Site,
        sign: i64,
        gap: i64,
    },
    Unequal(Site),
    Distinct,
    /// Each line is a list of its own.
    ByRow,
    Border(i64),
    Diagonal(i64),
    Symmetric,
    First(i64),
    Last(i64),
    /// Each is put on one cell of a table.
    Marks(Vec<i64>),
    /// No rule draws these.
    Excluded(Vec<i64>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    /// One value at a time is drawn again, until no check fails.
    #[default]
    Small,
    /// All that fail a check are drawn again at once.
    Large,
    /// One pass, which fails only on a check of a size, and prints no input.
    Probe,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub seed: u64,
    pub mode: Mode,
    pub most_bytes: usize,
    /// It ends after the line on which this site first reads.
    pub last_site: Option<Site>,
    pub ordinal: usize,
    /// Where no number counts the test cases: the site that starts each, and how many there are.
    pub rounds: Option<(Site, i64)>,
    pub settings: Vec<(Site, Setting)>,
}

/// What one site has read of an input.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reads {
    pub count: i64,
    pub least: i64,
    pub most: i64,
    /// The highest upper bound.
    pub high: i64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary(pub BTreeMap<Site, Reads>);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawn {
    pub summary: Summary,
    pub ending: Ending,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Ending {
    /// No check failed. A probe has no text.
    Valid(String),
    #[default]
    Refused,
    TooLarge,
}

impl Rule {
    pub const UNIFORM: Self = Self::Low(0, i64::MAX);

    pub fn fixed(value: i64) -> Self {
        Self::Between(value, value)
    }

    /// Its kind, and then its arguments.
    fn numbers(&self) -> Vec<i64> {
        let (kind, arguments) = match *self {
            Self::Between(from, to) => (0, vec![from, to]),
            Self::Low(from, to) => (1, vec![from, to]),
            Self::High(from, to) => (2, vec![from, to]),
            Self::Pick(ref values) | Self::Listed(ref values) if values.is_empty() => {
                (1, vec![0, 0])
            }
            Self::Pick(ref values) => (3, values.clone()),
            Self::Listed(ref values) => (4, values.clone()),
            Self::Rising(width) => (5, vec![width]),
            Self::Falling(width) => (6, vec![width]),
            Self::Alternating => (7, vec![]),
            Self::Scaled => (8, vec![]),
            Self::Echo => (9, vec![]),
            Self::Digit(radix) => (10, vec![radix]),
            Self::Edge { graph, other, flipped } => (11, vec![graph as i64, other.into(), flipped]),
            Self::OtherEnd => (12, vec![]),
            Self::Parent(graph) => (13, vec![graph as i64]),
            Self::Winding { open, wall } => (14, vec![open, wall]),
        };
        [vec![kind], arguments].concat()
    }
}

impl Setting {
    /// As a line of the request.
    pub fn line(&self, site: Site) -> String {
        let codes = |bytes: &[u8]| bytes.iter().map(|&byte| i64::from(byte)).collect_vec();
        let (kind, numbers) = match *self {
            Self::Main(ref rule) => (0, rule.numbers()),
            Self::Other { percent, ref rule } => (1, [vec![percent], rule.numbers()].concat()),
            Self::Later(ref rule) => (2, rule.numbers()),
            Self::Usual(ref values) => (3, values.clone()),
            Self::Window(from, to) => (4, vec![from, to]),
            Self::Size => (5, vec![1]),
            Self::Alphabet(ref letters) => (6, codes(letters)),
            Self::Word(ref word) => (7, codes(word.as_bytes())),
            Self::AsWords => (8, vec![1]),
            Self::LengthOf(other) => (9, vec![other.into()]),
            Self::Order { other, sign, gap } => (10, vec![other.into(), sign, gap]),
            Self::Unequal(other) => (11, vec![other.into()]),
            Self::Distinct => (12, vec![1]),
            Self::ByRow => (13, vec![1]),
            Self::Border(value) => (14, vec![value]),
            Self::Diagonal(value) => (15, vec![value]),
            Self::Symmetric => (16, vec![1]),
            Self::First(value) => (17, vec![value]),
            Self::Last(value) => (18, vec![value]),
            Self::Marks(ref values) => (19, values.clone()),
            Self::Excluded(ref values) => (20, values.clone()),
        };
        format!("{kind} {site} {}\n", numbers.iter().join(" "))
    }
}

impl Plan {
    pub fn set(&mut self, site: Site, setting: Setting) {
        self.settings.push((site, setting));
    }

    pub fn draw(&mut self, site: Site, rule: Rule) {
        self.set(site, Setting::Main(rule));
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (seed, last_site) = (self.seed >> 1, self.last_site.map_or(-1, i32::from));
        writeln!(
            out,
            "plan {seed} {} {} {last_site} {}",
            self.mode as u8, self.most_bytes, self.ordinal
        )?;
        if let Some((site, count)) = self.rounds {
            writeln!(out, "rounds {site} {count}")?;
        }
        self.settings.iter().try_for_each(|(site, setting)| out.write_str(&setting.line(*site)))
    }
}

impl Summary {
    /// Takes its lines from the start of the `reply`.
    pub fn parse(reply: &mut &str) -> Self {
        let mut summary = Self::default();
        while let Some((line, rest)) =
            reply.strip_prefix("s ").and_then(|rest| rest.split_once('\n'))
        {
            if let Some([site, count, least, most, high]) =
                line.split(' ').flat_map(str::parse::<i64>).collect_array()
            {
                summary.0.insert(site as Site, Reads { count, least, most, high });
            }
            *reply = rest;
        }
        summary
    }

    pub fn at(&self, site: Site) -> Reads {
        self.0.get(&site).copied().unwrap_or_default()
    }
}

impl Drawn {
    /// One for each plan that the driver came to.
    pub fn parse(mut reply: &str) -> Vec<Self> {
        let mut all = Vec::new();
        loop {
            let summary = Summary::parse(&mut reply);
            let Some((line, rest)) = reply.split_once('\n') else { return all };
            let length = line.strip_prefix("valid ").and_then(|length| length.parse().ok());
            let Some((text, rest)) = rest.split_at_checked(length.unwrap_or(0)) else { return all };

            let ending = match line {
                _ if length.is_some() => Ending::Valid(text.to_owned()),
                "too-large" => Ending::TooLarge,
                _ => Ending::Refused,
            };
            all.push(Self { summary, ending });
            reply = rest;
        }
    }
}
