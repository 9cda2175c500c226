//! What the driver is asked to draw, and its reply. `programs/driver/drawer.h` has the format.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;

use super::ReadCall;

/// How a read call's values are drawn, within the bounds that the validator gives at each read. For
/// a text the values are indices into its alphabet, or into its list of words.
#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    /// Any value in this range.
    Between(i64, i64),
    /// Any value whose distance above the lower bound is in this range.
    Low(i64, i64),
    /// Any value whose distance below the upper bound is in this range.
    High(i64, i64),
    /// Any of these values.
    Pick(Vec<i64>),
    /// These values in order, starting again after the last.
    Listed(Vec<i64>),
    /// A rising list, whose values are at most this far above the lower bound.
    Rising(i64),
    /// A falling list, whose values are at most this far above the lower bound.
    Falling(i64),
    /// The lower and the upper bound by turns.
    Alternating,
    /// A value of any magnitude, often next to a power of two or ten.
    Scaled,
    /// Another number of the input, or a sum of some.
    Echo,
    /// The lower bound plus the next digit of [`Plan::ordinal`] in this radix.
    Digit(i64),
    /// The first end of an edge, whose second end the `other` call reads. `flipped` is the
    /// percentage of edges that start at their higher vertex.
    Edge { graph: Graph, other: ReadCall, flipped: i64 },
    /// The second end of the edge that [`Self::Edge`] has drawn.
    OtherEnd,
    /// Each vertex's parent, in a tree of this form.
    Parent(Graph),
    /// A board of these two symbols, with one long corridor.
    Winding { open: i64, wall: i64 },
}

/// The form of a drawn graph. `programs/driver/field.h` draws each.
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

/// A fixed order between a read call's values and the last value of the `other` call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub other: ReadCall,
    /// 1 if the values are above the other's, and −1 if they are below.
    pub sign: i64,
    /// The least distance between the two.
    pub gap: i64,
}

/// One instruction about a read call's values. A later setting replaces an earlier one of its kind.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// The rule that draws the values, unless another setting takes its place.
    Main(Rule),
    /// A rule that draws this percentage of the values instead.
    Other { percent: i64, rule: Rule },
    /// A rule that replaces the main one in every test case but the first.
    Later(Rule),
    /// Some of the examples' values, the commonest first. When one of the validator's checks
    /// refuses a drawn value, the driver may replace that value with one of these.
    Usual(Vec<i64>),
    /// A range that narrows the validator's bounds.
    Window(i64, i64),
    /// Marks the value as a size. When the driver repairs a large input that has failed a check, it
    /// does not draw the sizes again.
    Size,
    /// The letters that a text is made of.
    Alphabet(Vec<u8>),
    /// One more entry for the list of words. Unlike other settings, these add up.
    Word(String),
    /// A text is drawn whole from the list of words, and not letter by letter.
    AsWords,
    /// A text is as long as that read call's last value.
    LengthOf(ReadCall),
    /// Each value is above or below another read call's.
    Order(Order),
    /// Each value differs from that read call's last value.
    Unequal(ReadCall),
    /// No value comes twice in a list.
    Distinct,
    /// Each line is a list of its own.
    ByRow,
    /// The value of every cell on a table's border.
    Border(i64),
    /// The value of every cell on a table's main diagonal.
    Diagonal(i64),
    /// A table equals its transpose.
    Symmetric,
    /// The value of a table's first cell.
    First(i64),
    /// The value of a table's last cell.
    Last(i64),
    /// Symbols such as a start and an exit, each of which is put on one cell of a table.
    Marks(Vec<i64>),
    /// Values that no rule may draw.
    Excluded(Vec<i64>),
    /// Where the validator allows any white space before the token, it gets a line break.
    StartsLine,
}

/// What the driver does when a drawn input fails one of the validator's checks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    /// One value at a time is drawn again, until no check fails.
    #[default]
    Small,
    /// All the values that fail a check are drawn again at once.
    Large,
    /// Nothing is drawn again. Only a failed check of a size counts, and no input is printed.
    Probe,
}

/// A request to the driver for one input.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub seed: u64,
    pub mode: Mode,
    pub most_bytes: usize,
    /// If this is set, the driver stops after the line on which this read call first reads.
    pub last_call: Option<ReadCall>,
    /// The number whose digits [`Rule::Digit`] draws.
    pub ordinal: usize,
    /// For an input with rounds: the read call that starts each, and how many there are.
    pub rounds: Option<(ReadCall, i64)>,
    pub settings: Vec<(ReadCall, Setting)>,
}

/// What one read call has read of an input.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reads {
    pub count: i64,
    pub least: i64,
    pub most: i64,
    /// The highest upper bound that the validator gave.
    pub high: i64,
}

/// What each read call has read of one input.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary(pub BTreeMap<ReadCall, Reads>);

/// The driver's reply to one plan.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawn {
    pub summary: Summary,
    pub ending: Ending,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Ending {
    /// No check failed, and this is the input. For a probe it is empty.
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

    /// The rule as the driver reads it: the number of its kind, and then its arguments.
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
    /// The setting as a line of a request to the driver.
    pub fn line(&self, call: ReadCall) -> String {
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
            Self::Order(Order { other, sign, gap }) => (10, vec![other.into(), sign, gap]),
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
            Self::StartsLine => (21, vec![1]),
        };
        format!("{kind} {call} {}\n", numbers.iter().join(" "))
    }
}

impl Plan {
    pub fn set(&mut self, call: ReadCall, setting: Setting) {
        self.settings.push((call, setting));
    }

    pub fn draw(&mut self, call: ReadCall, rule: Rule) {
        self.set(call, Setting::Main(rule));
    }

    /// Makes the `call` always draw this `value`. This also removes the call's window, so where the
    /// validator gives no bounds, the `value` may lie outside the range seen in the examples.
    pub(super) fn fix(&mut self, call: ReadCall, value: i64) {
        self.draw(call, Rule::fixed(value));
        self.set(call, Setting::Window(i64::MIN, i64::MAX));
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mode, most_bytes, ordinal, .. } = *self;
        // The driver reads the seed as a signed number.
        let (seed, last_call) = (self.seed >> 1, self.last_call.map_or(-1, i32::from));
        writeln!(out, "plan {seed} {} {most_bytes} {last_call} {ordinal}", mode as u8)?;
        if let Some((call, count)) = self.rounds {
            writeln!(out, "rounds {call} {count}")?;
        }
        self.settings.iter().try_for_each(|(call, setting)| out.write_str(&setting.line(*call)))
    }
}

impl Summary {
    /// Parses the summary at the start of the `reply`, and moves the `reply` past it.
    pub fn parse(reply: &mut &str) -> Self {
        let mut summary = Self::default();
        while let Some((line, rest)) =
            reply.strip_prefix("s ").and_then(|rest| rest.split_once('\n'))
        {
            if let Some([call, count, least, most, high]) =
                line.split(' ').flat_map(str::parse::<i64>).collect_array()
            {
                summary.0.insert(call as ReadCall, Reads { count, least, most, high });
            }
            *reply = rest;
        }
        summary
    }

    pub fn at(&self, call: ReadCall) -> Reads {
        self.0.get(&call).copied().unwrap_or_default()
    }
}

impl Drawn {
    /// Parses one entry for each plan that the driver finished. It may have run out of time before
    /// the last.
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
