//! Four validators of `tests/library`, as the maker sees them, with no compiler.
//!
//! Each file in `tests/traces` holds the driver's replies to `trace` requests for a few inputs.
//! The replies to probes are worked out here, from the bounds in each validator's source.

use std::fs;

use grid_judge::problem::maker::{
    Bounds, Drawn, Ending, Grammar, Plan, ReadCall, Reads, Rule, Setting, Summary, Trace,
};

#[derive(Clone, Copy)]
pub enum Validator {
    /// `boj/90001`: N ≤ 5000 numbers, and Q ≤ 3000 ranges `l r` of them.
    Sums,
    /// `boj/90002`: a tree of N ≤ 4000 vertices, with edges `u v`.
    Tree,
    /// `school/2024/walls`: a board with one `S`, where R, C ≤ 300 and R × C ≤ 10000.
    Walls,
    /// `school/2024/totals`: T ≤ 10 test cases, each of N ≤ 20 digits.
    Totals,
}

/// The pattern that `Walls` gives for a row, which is that read call's label.
pub const ROW: &str = "[.#S]+";

pub struct Recorded {
    validator: Validator,
    pub examples: Vec<Trace>,
}

impl Recorded {
    pub fn of(validator: Validator) -> Self {
        let name = match validator {
            Validator::Sums => "sums",
            Validator::Tree => "tree",
            Validator::Walls => "walls",
            Validator::Totals => "totals",
        };
        let records = fs::read_to_string(format!("tests/traces/{name}.txt")).unwrap();
        let records = records.replace('\r', "");
        let examples = records.split_inclusive("\n.\n").map(|one| Trace::parse(one).unwrap());
        Self { validator, examples: examples.collect() }
    }

    pub fn grammar(&self) -> Grammar {
        let grammar = Grammar::of(&self.examples);
        let replies: Vec<_> = grammar.probes().iter().map(|plan| self.probe(plan)).collect();
        grammar.with_sizes(&replies, false)
    }

    pub fn bounds(&self, grammar: &Grammar) -> Bounds {
        Bounds::find(grammar, &|plan| Ok(self.probe(plan))).unwrap()
    }

    /// The read call to which the validator gives this name or pattern.
    pub fn call(&self, label: &str) -> ReadCall {
        *self.examples[0].labels.iter().find(|(_, own)| *own == label).unwrap().0
    }

    /// The rule that the `plan` draws the named number by.
    pub fn rule<'a>(&self, plan: &'a Plan, name: &str) -> &'a Rule {
        let main = plan.settings.iter().rev().find_map(|(call, setting)| match setting {
            Setting::Main(rule) if *call == self.call(name) => Some(rule),
            _ => None,
        });
        main.unwrap_or_else(|| panic!("no rule for {name} in {plan}"))
    }

    /// The first value that a `plan` with fixed values asks for.
    pub fn value(&self, plan: &Plan, name: &str) -> i64 {
        match self.rule(plan, name) {
            Rule::Between(low, high) if low == high => *low,
            Rule::Listed(values) => values[0],
            rule => panic!("{name} is not fixed, but {rule:?}"),
        }
    }

    /// What the validator would read if the driver drew this `plan`.
    pub fn probe(&self, plan: &Plan) -> Drawn {
        let mut summary = Summary::default();
        let mut read = |name: &str, count: i64, low: i64, high: i64| {
            let value = self.value(plan, name).clamp(low, high);
            summary.0.insert(self.call(name), Reads { count, least: value, most: value, high });
            value
        };

        let mut ending = Ending::Valid(String::new());
        match self.validator {
            Validator::Sums => {
                let (n, queries) = (read("N", 1, 1, 5000), read("Q", 1, 1, 3000));
                read("a", n, 1, 1_000_000);
                read("l", queries, 1, n);
                read("r", queries, 1, n);
            }
            Validator::Tree => {
                let n = read("N", 1, 2, 4000);
                read("u", n - 1, 1, n);
                read("v", n - 1, 1, n);
            }
            Validator::Totals => {
                let tests = read("T", 1, 1, 10);
                let n = read("N", tests, 1, 20);
                read("a", tests * n, 1, 9);
            }
            Validator::Walls => {
                let (rows, cols) = (read("R", 1, 1, 300), read("C", 1, 1, 300));
                let cells = Reads { count: rows * cols, least: 0, most: 2, high: 0 };
                let lengths = Reads { count: rows, least: cols, most: cols, high: i32::MAX.into() };
                if rows * cols <= 10_000 {
                    summary.0.extend([(self.call(ROW), cells), (self.call(ROW) + 1, lengths)]);
                } else {
                    ending = Ending::Refused;
                }
            }
        }
        Drawn { summary, ending }
    }
}
