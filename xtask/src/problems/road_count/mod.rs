//! BOJ 1577.

mod mistakes;
mod shapes;

use std::fmt;
use std::ops::Range;

use itertools::{Itertools, iproduct};
use road_count::City;

use super::boards::runs;
use super::{Facts, Mistake, Problem, Random, Reduction, Shape, Workload, numbers, reductions};

pub struct RoadCount;

impl Problem for RoadCount {
    fn facts(&self) -> Facts {
        Facts {
            name: "road-count",
            number: 1577,
            seconds: 2,
            extra_time: true,
            megabytes: 16,
            textbook_methods: &["dp"],
            usual_waste: "Recursion with no memo follows every route, and so does a memo in which 0 \
                          means \"not yet known\". A table indexed by both ends of a road is too large.",
        }
    }

    fn answer(&self, input: &str) -> Option<String> {
        Some(City::read_strict(input.as_bytes()).ok()?.count().ok()?.to_string())
    }

    fn shapes(&self) -> &'static [Shape] {
        shapes::ALL
    }

    fn reductions(&self, input: &str) -> Vec<Reduction> {
        let plan = Plan::of(input);
        let lines = (0..2).flat_map(|axis| runs(plan.size[axis] + 1).map(move |run| (axis, run)));
        let lines = iproduct!(lines.sorted_by_key(|(_, run)| std::cmp::Reverse(run.len())), 0..2);
        let mut all = reductions(plan.clone(), runs(plan.roads.len()), |plan, run| {
            let mut fewer = plan.clone();
            fewer.roads.drain(run.clone());
            fewer.to_string()
        });
        all.extend(reductions(plan, lines, |plan, ((axis, run), kept_end)| {
            plan.without_lines(*axis, run, *kept_end).to_string()
        }));
        all
    }

    fn mistakes(&self) -> &'static [Mistake] {
        mistakes::ALL
    }

    fn draw(&self, input: &str) -> Option<String> {
        Some(input.parse::<City>().ok()?.show().ok()?.to_string())
    }

    fn doubt(&self, input: &str) -> Option<&'static str> {
        (!Plan::of(input).roads.into_iter().map(ordered).all_unique()).then_some(
            "Only a repeated road broke your solution. The statement allows the same road twice, \
             but the old judge may not have tried it.",
        )
    }

    fn workloads(&self) -> &'static [Workload] {
        const ALL: &[Workload] = &[
            Workload::new("road-30", "road_dp", 0.9, |random| square(random, 30, 50)),
            Workload::new("road-3000-dp", "road_dp", 20.0, |random| square(random, 3000, 50)),
            Workload::new("road-100000", "road_binomials", 0.9, |random| {
                square(random, 100_000, 50)
            }),
            Workload::new("road-3000-dense", "road_dp", 2.0, |random| {
                square(random, 3000, 100_000)
            }),
        ];
        ALL
    }
}

fn square(random: &mut Random, side: usize, closed: usize) -> String {
    let mut any_road =
        |_| road([0, 1].map(|_| random.between(0..=side - 1)), random.between(0..=1));
    Plan { size: [side; 2], roads: (0..closed).map(&mut any_road).collect() }.to_string()
}

/// x and y, so that code can be written once for both axes.
type Crossing = [usize; 2];
type Road = [Crossing; 2];

fn road(start: Crossing, axis: usize) -> Road {
    let mut end = start;
    end[axis] += 1;
    [start, end]
}

fn ordered([one, other]: Road) -> Road {
    [one.min(other), one.max(other)]
}

/// An input as it is written. Unlike a `City`, it keeps the roads' order, direction and repeats.
#[derive(Clone)]
struct Plan {
    size: Crossing,
    roads: Vec<Road>,
}

impl Plan {
    fn of(input: &str) -> Self {
        let numbers = numbers(input);
        let roads = numbers[3..].iter().tuples().map(|(&a, &b, &c, &d)| [[a, b], [c, d]]);
        Self { size: [numbers[0], numbers[1]], roads: roads.collect() }
    }

    fn holds(&self, road: &Road) -> bool {
        road.iter().all(|end| end[0] <= self.size[0] && end[1] <= self.size[1])
    }

    /// Removes the crossings whose coordinate on `axis` is in `gone`. Of the closed roads into and
    /// out of the gap, only those stay whose `kept_end`, the near or the far one, does.
    fn without_lines(&self, axis: usize, gone: &Range<usize>, kept_end: usize) -> Self {
        let mut smaller = Self { size: self.size, roads: Vec::new() };
        smaller.size[axis] = self.size[axis].saturating_sub(gone.len());
        for &road in &self.roads {
            let anchor = ordered(road)[kept_end][axis];
            let shift = if anchor < gone.start { 0 } else { gone.len() };
            let mut moved = road;
            moved.iter_mut().for_each(|end| end[axis] = end[axis].wrapping_sub(shift));
            if !gone.contains(&anchor) && smaller.holds(&moved) {
                smaller.roads.push(moved);
            }
        }
        smaller
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} {}\n{}", self.size[0], self.size[1], self.roads.len())?;
        self.roads.iter().try_for_each(|[[a, b], [c, d]]| writeln!(out, "{a} {b} {c} {d}"))
    }
}
