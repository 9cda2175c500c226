//! One input of the problem: a city. The closed roads are kept exactly as the input gives them: in
//! the same order, with the same end first, and with any repeats.

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use grid_io::read::{Field, Reader};
use itertools::{Itertools, iproduct};
use road_count::ReadError;

use super::mistakes::VARIANTS;
use super::road::{Axis, Crossing, Road, X, Y};
use super::{model, words};
use crate::problem::builtin::boards::runs;
use crate::problem::builtin::definition::picture;
use crate::problem::{
    Answer, AnyInstance, Caveat, Equivalent, Instance, Lazy, Mistakes, Nearby, Neighbours, Picture,
    Pictures, Prediction, Routes,
};
use crate::support::words::{Counted, Text};

/// The judge varies a city by closing each of its open roads in turn. It does not do so for a city
/// with more crossings than this, because there would be too many roads to try.
const MOST_CROSSINGS_TO_VARY: usize = 400;
/// If N + M is at most this, every count of routes fits in 63 bits. The largest such count is the
/// binomial coefficient C(66, 33), which is below 2⁶³.
const LONGEST_SAFE_ROUTE: usize = 66;

#[derive(Clone)]
pub struct CityInput {
    pub goal: Crossing,
    pub roads: Vec<Road>,
}

impl CityInput {
    pub fn into_any(self) -> AnyInstance {
        Arc::new(self)
    }

    pub fn read(text: &[u8]) -> Result<AnyInstance, ReadError> {
        // The solver's reader checks the input, but forgets how the roads were written. So the
        // input is then read again.
        road_count::City::read(text)?;

        let mut reader = Reader::new(text);
        let any = Field::new("a number", 0..=u64::MAX, 0..=u64::MAX);
        let mut header = || reader.header(&any).map(|number| number.value() as usize);
        let mut city = Self { goal: [header()?, header()?], roads: Vec::new() };
        let count = header()?;
        reader.records("road", count, |numbers: [_; 4]| {
            let [a, b, c, d] = numbers.map(|number| number.value() as usize);
            city.roads.push(Road { first: [a, b], second: [c, d] });
            Ok(())
        })?;
        Ok(city.into_any())
    }

    /// A city of that size, with those of the `roads` that are in it.
    pub fn new(goal: Crossing, roads: impl IntoIterator<Item = Road>) -> Self {
        Self { goal, roads: roads.into_iter().filter(|road| road.is_within(goal)).collect() }
    }

    fn with_roads(&self, roads: impl IntoIterator<Item = Road>) -> AnyInstance {
        Self::new(self.goal, roads).into_any()
    }

    fn closing(&self, road: Road) -> AnyInstance {
        self.with_roads(self.roads.iter().copied().chain([road]))
    }

    fn without(&self, is_opened: impl Fn(Road) -> bool) -> AnyInstance {
        self.with_roads(self.roads.iter().copied().filter(|&road| !is_opened(road)))
    }

    fn for_solver(&self) -> Option<road_count::City> {
        let crossing = |[x, y]: Crossing| road_count::Crossing::new(x, y);
        let closed = self.roads.iter().map(|road| (crossing(road.first), crossing(road.second)));
        road_count::City::new(self.goal[X], self.goal[Y], closed).ok()
    }

    /// The roads that are not closed. For a large city the list is empty, since there are too many
    /// to try.
    fn open_roads(&self) -> Vec<Road> {
        let [n, m] = self.goal;
        if (n + 1) * (m + 1) > MOST_CROSSINGS_TO_VARY {
            return Vec::new();
        }
        let all = iproduct!(0..=n, 0..=m, [X, Y]).map(|(x, y, axis)| Road::along(axis, [x, y]));
        let is_closed = |road: &Road| self.roads.iter().any(|closed| closed.ordered() == *road);
        all.filter(|road| road.is_within(self.goal) && !is_closed(road)).collect()
    }

    fn repeats_a_road(&self) -> bool {
        !self.roads.iter().map(|road| road.ordered()).all_unique()
    }

    /// The city rotated by 180°, so that the start and the goal change places.
    fn turned_round(&self) -> Self {
        let [n, m] = self.goal;
        Self::new(self.goal, self.roads.iter().map(|road| road.map(|[x, y]| [n - x, m - y])))
    }

    /// The city without the crossings whose coordinate on `axis` is in `gone`. `anchor` chooses one
    /// end of each closed road, the near end or the far end. The road is removed if that end is
    /// removed, and otherwise moves with that end.
    fn without_lines(&self, axis: Axis, gone: &Range<usize>, anchor: fn(Road) -> Crossing) -> Self {
        let mut goal = self.goal;
        goal[axis] = goal[axis].saturating_sub(gone.len());

        let kept = self.roads.iter().filter(|&&road| !gone.contains(&anchor(road)[axis]));
        let moved = kept.map(|&road| {
            let shift = if anchor(road)[axis] < gone.start { 0 } else { gone.len() };
            road.map(|mut end| {
                end[axis] = end[axis].wrapping_sub(shift);
                end
            })
        });
        Self::new(goal, moved)
    }

    /// The nearby inputs for the changes that have only one possible result, such as swapping N and
    /// M. Opening or closing an arbitrary road has one result for each road, so `nearby` adds those
    /// inputs separately.
    fn nearby_in_one_way(&self) -> Vec<Nearby> {
        let [n, m] = self.goal;
        let roads = || self.roads.iter().copied();
        let resized = |change, goal: Crossing| {
            let claim = words::right_with_size(goal[X], goal[Y]);
            Nearby::new(change, claim, Self::new(goal, roads()).into_any())
        };
        let turned = roads().map(|road| Road::along(1 - road.axis(), road.near()));
        let all_but_last = roads().take(self.roads.len().saturating_sub(1));
        let without_axis = |axis: Axis| self.without(|road| road.axis() == axis);
        let (only_first, only_last) =
            (self.with_roads(roads().next()), self.with_roads(roads().last()));
        let swapped = Self::new([m, n], roads()).into_any();
        vec![
            Nearby::new("none closed", words::RIGHT_WITH_NONE_CLOSED, self.with_roads([])),
            Nearby::new("only last", words::RIGHT_WITH_ONLY_LAST, only_last),
            Nearby::new("only first", words::RIGHT_WITH_ONLY_FIRST, only_first),
            Nearby::new("not last", words::RIGHT_WITHOUT_LAST, self.with_roads(all_but_last)),
            Nearby::new("not first", words::RIGHT_WITHOUT_FIRST, self.with_roads(roads().skip(1))),
            Nearby::new("none along x", words::RIGHT_WITHOUT_ALONG_X, without_axis(X)),
            Nearby::new("none along y", words::RIGHT_WITHOUT_ALONG_Y, without_axis(Y)),
            Nearby::new("turned", words::RIGHT_IF_ROADS_TURNED, self.with_roads(turned)),
            Nearby::new("swapped", words::RIGHT_IF_SIDES_SWAPPED, swapped),
            resized("N less", [n - 1, m]),
            resized("M less", [n, m - 1]),
            resized("both less", [n - 1, m - 1]),
            resized("N more", [n + 1, m]),
            resized("M more", [n, m + 1]),
        ]
    }
}

impl fmt::Display for CityInput {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} {}\n{}", self.goal[X], self.goal[Y], self.roads.len())?;
        self.roads.iter().try_for_each(|road| writeln!(out, "{road}"))
    }
}

impl Instance for CityInput {
    fn header(&self) -> Vec<u64> {
        [self.goal[X], self.goal[Y], self.roads.len()].map(|number| number as u64).to_vec()
    }

    fn solve(&self) -> Answer {
        let count = self.for_solver().and_then(|city| city.count().ok());
        Answer::Routes(count.and_then(|count| count.try_into().ok()).unwrap_or(u64::MAX))
    }

    fn reductions(&self) -> Vec<Lazy<'_>> {
        let mut reductions: Vec<Lazy<'_>> = Vec::new();
        for run in runs(self.roads.len()) {
            reductions.push(Box::new(move || {
                self.with_roads([&self.roads[..run.start], &self.roads[run.end..]].concat())
            }));
        }

        let lines =
            [X, Y].into_iter().flat_map(|axis| iproduct!([axis], runs(self.goal[axis] + 1)));
        let lines = lines.sorted_by_cached_key(|(_, run)| Reverse(run.len()));
        for ((axis, run), anchor) in iproduct!(lines, [Road::near, Road::far]) {
            reductions.push(Box::new(move || self.without_lines(axis, &run, anchor).into_any()));
        }
        reductions
    }

    fn caveats(&self) -> Vec<&'static Caveat> {
        let mut caveats = Vec::new();
        if self.repeats_a_road() {
            caveats.push(&words::REPEATED_ROAD);
        }
        if self.goal[X] + self.goal[Y] > LONGEST_SAFE_ROUTE
            && (model::passes_63_bits(self) || model::passes_63_bits(&self.turned_round()))
        {
            caveats.push(&words::COUNTS_PASS_63_BITS);
        }
        caveats
    }
}

impl Pictures for CityInput {
    fn summary(&self) -> Text {
        words::summary(self.goal[X], self.goal[Y], Counted(self.roads.len(), "closed road"))
    }

    fn picture(&self) -> Option<Picture> {
        let legend =
            if self.solve().has_route() { words::LEGEND } else { words::LEGEND_WITHOUT_ROUTE };
        Some(picture(&self.for_solver()?.show().ok()?, legend))
    }
}

impl Mistakes for CityInput {
    fn predict(&self, numbers: &[usize]) -> Prediction {
        model::predict(self, &numbers.iter().map(|&number| VARIANTS[number]).collect_vec())
    }
}

impl Neighbours for CityInput {
    fn nearby(&self) -> Vec<Nearby> {
        let mut nearby = self.nearby_in_one_way();
        for &road in &self.roads {
            let instance = self.without(|other| other.ordered() == road.ordered());
            nearby.push(Nearby {
                is_one_of_many: true,
                ignored_obstacle: Some(words::road_decides(road)),
                ..Nearby::new("a road less", words::right_if_open(road), instance)
            });
        }
        for road in self.open_roads() {
            let one = Nearby::new("a road more", words::right_if_closed(road), self.closing(road));
            nearby.push(Nearby { is_one_of_many: true, ..one });
        }
        nearby
    }

    fn features(&self) -> Vec<Text> {
        let [n, m] = self.goal;
        let answer = self.solve();
        let has = |is_such: &dyn Fn(Road) -> bool| self.roads.iter().any(|&road| is_such(road));
        let matters = |is_such: &dyn Fn(Road) -> bool| self.without(is_such).solve() != answer;
        let distinct = self.roads.iter().map(|road| road.ordered()).unique();
        let meet = !distinct.flat_map(|road| [road.first, road.second]).all_unique();

        let features = [
            (has(&|_| true), words::WITH_CLOSED),
            (n != m, words::NOT_SQUARE),
            (n > m, words::N_IS_LONGER),
            (n < m, words::M_IS_LONGER),
            (matters(&|road| road.axis() == X), words::ALONG_X_MATTERS),
            (matters(&|road| road.axis() == Y), words::ALONG_Y_MATTERS),
            (matters(&|road| road != road.ordered()), words::REVERSED_MATTERS),
            (matters(&|road| road == road.ordered()), words::FORWARD_MATTERS),
            (has(&|road| road.far()[X] == 0), words::ON_EDGE_X),
            (has(&|road| road.far()[Y] == 0), words::ON_EDGE_Y),
            (has(&|road| road.far().contains(&0)), words::ON_NEAR_EDGE),
            (has(&|road| road.far()[X] == n || road.far()[Y] == m), words::ON_FAR_EDGE),
            (meet, words::ROADS_MEET),
            (self.repeats_a_road(), words::ROAD_REPEATS),
        ];
        features.into_iter().filter_map(|(holds, label)| holds.then_some(label)).collect()
    }

    fn equivalents(&self) -> Vec<Equivalent> {
        let backwards = self.with_roads(self.roads.iter().copied().rev());
        let ends_swapped = self.with_roads(self.roads.iter().map(|road| road.reversed()));
        vec![
            Equivalent { claim: words::ORDER_MATTERS, instance: backwards },
            Equivalent { claim: words::ENDS_MATTER, instance: ends_swapped },
        ]
    }
}

impl Routes for CityInput {
    fn obstructions(&self) -> Vec<Lazy<'_>> {
        let closing = |road: Road| -> Lazy<'_> { Box::new(move || self.closing(road)) };
        self.open_roads().into_iter().map(closing).collect()
    }

    fn has_lone_route(&self) -> bool {
        self.solve() == Answer::Routes(1)
    }
}
