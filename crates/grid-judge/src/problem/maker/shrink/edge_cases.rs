//! The edge cases that shrinking must stay out of.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::problem::maker::Distribution;
use crate::problem::maker::structure::{List, Structure};
use crate::problem::maker::trace::{ReadCall, Token, Trace};

/// The edge cases, such as a size of 1 or an empty board, that appear neither in the examples nor
/// in the failing input. Shrinking avoids them because a program often has a second bug on such
/// inputs. The shrunk input would then show that second bug, and not the original one.
pub struct EdgeCases {
    /// The least that a read call's numbers may be.
    floors: BTreeMap<ReadCall, i64>,
    /// Read calls whose cells must not all be the same.
    mixed: Vec<ReadCall>,
}

impl EdgeCases {
    pub fn of(trace: &Trace, structure: &Structure, distribution: &Distribution) -> Self {
        let is_size = |call: ReadCall| {
            distribution.counts.contains(&call) || distribution.bounds.contains(&call)
        };
        let sizes = structure.dimensions.iter().filter(|dimension| {
            let call = trace[dimension.count].call;
            is_size(call) && Some(call) != distribution.test_count
        });

        // One edge or one query is ordinary, but one vertex, one element or one column is an edge
        // case. So the first size and a board's width must stay above 1.
        let mut sides = BTreeSet::new();
        for (rank, dimension) in sizes.enumerate() {
            let rows = dimension.lists.iter().filter(|list| !matches!(list, List::Lines(_)));
            if rank == 0 || rows.count() > 1 && dimension.count.line == 0 {
                sides.insert(trace[dimension.count].call);
            }
        }

        let (mut floors, mut mixed) = (BTreeMap::new(), Vec::new());
        for (call, places) in trace.places_by_call() {
            let seen = distribution.tokens_at(call).chain(trace.tokens_at(call));
            if let Some(least @ 1..) = seen.filter_map(Token::number).min()
                && (is_size(call) || distribution.is_read_once(call))
            {
                floors.insert(call, least.min(if sides.contains(&call) { 2 } else { 1 }));
            }
            let is_a_board = places.iter().map(|place| place.line).dedup().count() > 1
                && has_few_symbols(&trace[places[0]])
                && distribution.tokens_at(call).all(|token| token.high == trace[places[0]].high);
            let has_two_symbols = |trace: &Trace| is_mixed(trace, call);
            if is_a_board && has_two_symbols(trace) && distribution.always(call, has_two_symbols) {
                mixed.push(call);
            }
        }
        Self { floors, mixed }
    }

    pub fn contains(&self, trace: &Trace) -> bool {
        let is_too_low = |token: &Token| {
            let floor = self.floors.get(&token.call);
            token.number().zip(floor).is_some_and(|(number, floor)| number < *floor)
        };
        trace.tokens().any(is_too_low) || self.mixed.iter().any(|&call| !is_mixed(trace, call))
    }
}

fn has_few_symbols(token: &Token) -> bool {
    token.text().is_some() || token.high.saturating_sub(token.low) <= 2
}

/// Whether the `call` reads at least two different characters in the `trace`.
fn is_mixed(trace: &Trace, call: ReadCall) -> bool {
    let cells = trace.tokens_at(call).map(|token| token.value.to_string());
    !cells.flat_map(String::into_bytes).all_equal()
}
