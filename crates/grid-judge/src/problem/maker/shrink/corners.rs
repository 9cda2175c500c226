//! Where shrinking must not go.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::problem::maker::Distribution;
use crate::problem::maker::structure::{List, Structure};
use crate::problem::maker::trace::{Site, Token, Trace};

/// Empty corners that neither the authors' inputs nor this one show. A program often has a second
/// fault there, which would take the place of the one that is being shrunk.
pub struct Corners {
    /// The least that a site's numbers may be.
    floors: BTreeMap<Site, i64>,
    /// Sites whose cells must not all be the same.
    mixed: Vec<Site>,
}

impl Corners {
    pub fn of(trace: &Trace, structure: &Structure, distribution: &Distribution) -> Self {
        let is_size =
            |site: Site| distribution.counts.contains(&site) || distribution.bounds.contains(&site);
        let sizes = structure.dimensions.iter().filter(|it| {
            is_size(trace[it.count].site) && Some(trace[it.count].site) != distribution.test_count
        });

        // One edge or one query is a plain case, but one vertex, one element or one column is not.
        let mut sides = BTreeSet::new();
        for (rank, dimension) in sizes.enumerate() {
            let is_a_width =
                dimension.lists.iter().filter(|it| !matches!(it, List::Lines(_))).count() > 1;
            let site = trace[dimension.count].site;
            sides.extend((rank == 0 || is_a_width && dimension.count.line == 0).then_some(site));
        }

        let mut corners = Self { floors: BTreeMap::new(), mixed: Vec::new() };
        for (site, places) in trace.places_by_site() {
            let seen =
                distribution.tokens_at(site).chain(places.iter().map(|&place| &trace[place]));
            if let Some(least) = seen.filter_map(Token::number).min().filter(|&least| least > 0) {
                let is_header = is_size(site) || distribution.is_read_once(site);
                corners.floors.extend(
                    is_header.then_some((site, least.min(1 + i64::from(sides.contains(&site))))),
                );
            }
            let is_a_board = places.iter().map(|place| place.line).dedup().count() > 1
                && has_few_symbols(&trace[places[0]])
                && distribution.tokens_at(site).all(|token| token.high == trace[places[0]].high);
            if is_a_board
                && is_mixed(trace, site)
                && distribution.always(site, |example| is_mixed(example, site))
            {
                corners.mixed.push(site);
            }
        }
        corners
    }

    pub fn holds(&self, trace: &Trace) -> bool {
        let is_too_low = |token: &Token| {
            token.number().zip(self.floors.get(&token.site)).is_some_and(|(it, floor)| it < *floor)
        };
        trace.tokens().any(is_too_low) || self.mixed.iter().any(|&site| !is_mixed(trace, site))
    }
}

fn has_few_symbols(token: &Token) -> bool {
    token.text().is_some() || token.high.saturating_sub(token.low) <= 2
}

fn is_mixed(trace: &Trace, site: Site) -> bool {
    let cells =
        trace.tokens().filter(|token| token.site == site).map(|token| token.value.to_string());
    !cells.flat_map(String::into_bytes).all_equal()
}
