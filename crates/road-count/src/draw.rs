//! The city as text, as a table and as a picture. In all three, x goes down and y across.

use grid_io::Point;
use grid_io::draw::{Canvas, Fill, Ink, Sheet, Stroke, check_sides, how_many};
use grid_io::internal::arithmetic::{Arithmetic, Exact, Float};
use grid_io::internal::tuned::numbers::reduced;
use itertools::{Itertools, iproduct};

use crate::road::{Axis, Road};
use crate::{City, Crossing, Drawing, Modulus, TooLarge, dp};

/// The text in the top left corner of a table, which names its two axes.
const CORNER: &str = "x\\y";

impl City {
    /// Draws the city and its first route as text. If there is no route, it marks the crossings
    /// that can be reached.
    ///
    /// ```
    /// let city: road_count::City = "1 1\n1\n0 0 1 0\n".parse()?;
    /// assert!(city.show()?.to_string().starts_with("x\\y 0   1\n  0 o > o\n    X   v\n  1 + - o\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// There are more than 256 crossings along a side.
    pub fn show(&self) -> Result<Drawing, TooLarge> {
        let arrivals = self.full_table(Float)?;
        let route = self.routes().next().unwrap_or_default();
        // A crossing's index in a route is x + y, the number of steps to it.
        let is_on_route =
            |crossing: Crossing| route.get(crossing.x + crossing.y) == Some(&crossing);

        // Crossings stand on even rows and columns, with roads between them.
        let labels = |side: usize| {
            (0..=2 * side)
                .map(|line| if line % 2 == 0 { (line / 2).to_string() } else { String::new() })
        };
        let sheet = Sheet::table(CORNER, labels(self.goal.x), labels(self.goal.y), |cell| {
            let here = Crossing::new(cell.row / 2, cell.col / 2);
            let (axis, open, taken) = match (cell.row % 2, cell.col % 2) {
                (0, 0) if is_on_route(here) => return ("o", Ink::Route),
                (0, 0) if route.is_empty() && arrivals[here.x][here.y] > 0.0 => {
                    return ("o", Ink::Accent);
                }
                (0, 0) => return ("+", Ink::Faint),
                (1, 0) => (Axis::X, "|", "v"),
                (0, 1) => (Axis::Y, "-", ">"),
                _ => return ("", Ink::Plain),
            };
            match Road::new(here, axis) {
                road if self.is_closed(road) => ("X", Ink::Blocked),
                road if is_on_route(here) && is_on_route(road.end()) => (taken, Ink::Route),
                _ => (open, Ink::Faint),
            }
        });

        let legend = if route.is_empty() {
            "no route:  o can be reached  + cannot  - | open road  X closed road"
        } else {
            "o > v one route  + crossing  - | open road  X closed road"
        };
        Ok(sheet.into_board().with_legend(legend))
    }

    /// The textbook table: the routes from (0, 0) to each crossing; modulo `modulus`, if there is
    /// one.
    ///
    /// ```
    /// let city = road_count::City::new(2, 2, [])?;
    /// assert!(city.table(None)?.to_string().contains("  1  1  2  3\n  2  1  3  6\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// There are more than 256 crossings along a side.
    pub fn table(&self, modulus: Option<Modulus>) -> Result<Drawing, TooLarge> {
        let table = self.full_table(Exact)?;
        let sheet = Sheet::table(CORNER, 0..=self.goal.x, 0..=self.goal.y, |cell| {
            (reduced(Exact.value(&table[cell.row][cell.col]), modulus).to_string(), Ink::Plain)
        });
        Ok(sheet.with_legend("shortest routes from (0, 0) to each crossing (x, y)"))
    }

    /// An SVG picture of the first route, with each road shaded by the share of all routes that use
    /// it.
    ///
    /// ```
    /// let city = road_count::City::new(2, 2, [])?;
    /// assert!(city.svg()?.contains("<title>6 shortest routes</title>"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// There are more than 256 crossings along a side.
    pub fn svg(&self) -> Result<String, TooLarge> {
        let arrivals = self.full_table(Float)?;
        let total = arrivals[self.goal.x][self.goal.y];
        let point = |crossing: Crossing| Point::new(crossing.x, crossing.y);
        let mut canvas = Canvas::new(self.goal.x + 1, self.goal.y + 1, 0);

        // The roads with the most routes are drawn last, so that their colour is what covers a
        // crossing.
        let rank = |&(road, routes): &(Road, f64)| {
            (routes.to_bits(), arrivals[road.start().x][road.start().y] > 0.0)
        };
        for (road, routes) in self.routes_along(&arrivals)?.into_iter().sorted_by_key(rank) {
            let fill = match arrivals[road.start().x][road.start().y] {
                _ if routes > 0.0 => Fill::Share(routes / total),
                arriving if arriving > 0.0 && total == 0.0 => Fill::Reached,
                _ => Fill::Empty,
            };
            canvas.stroke(point(road.start()), point(road.end()), Stroke::Link(fill));
        }

        for (from, to) in self.routes().next().into_iter().flatten().tuple_windows() {
            canvas.stroke(point(from), point(to), Stroke::Route);
        }
        for (start, end) in self.closed_roads() {
            canvas.stroke(point(start), point(end), Stroke::Closed);
        }
        canvas.badge(Point::new(0, 0), "S", Stroke::Route);
        canvas.badge(point(self.goal), "G", Stroke::Route);

        if total > 0.0 {
            canvas.explain_stroke(Stroke::Route, "one route (x goes down, y across)");
            canvas.explain_shares("share of all routes, from few to all");
        } else {
            canvas.explain_fills(&[Fill::Reached], "can be reached (x goes down, y across)");
        }
        canvas.explain_stroke(Stroke::Closed, "closed road");
        Ok(canvas.finish(&how_many(total, "shortest route")))
    }

    /// Every row of the textbook table, if the city is small enough to draw.
    fn full_table<A: Arithmetic>(&self, numbers: A) -> Result<Vec<Vec<A::Entry>>, TooLarge> {
        check_sides(self.goal.x + 1, self.goal.y + 1)?;
        let mut table = Vec::new();
        dp::fill(self, numbers, |row| {
            table.push(row.to_vec());
            Ok(())
        })?;
        Ok(table)
    }

    /// For each open road, the number of routes that use it. That is the ways to its start, times
    /// the ways from its end to the goal.
    fn routes_along(&self, arrivals: &[Vec<f64>]) -> Result<Vec<(Road, f64)>, TooLarge> {
        let onward = self.turned().full_table(Float)?;

        let roads = iproduct!(0..=self.goal.x, 0..=self.goal.y, [Axis::X, Axis::Y])
            .map(|(x, y, axis)| Road::new(Crossing::new(x, y), axis))
            .filter(|&road| road.end().way_to(self.goal).is_some() && !self.is_closed(road));
        let routes = |road: Road| {
            let (start, end) = (road.start(), self.opposite(road.end()));
            (road, arrivals[start.x][start.y] * onward[end.x][end.y])
        };
        Ok(roads.map(routes).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_road_is_shaded_by_the_routes_that_really_use_it() {
        let city: City = "4 5\n2\n1 1 1 2\n3 4 2 4\n".parse().unwrap();
        let along = city.routes_along(&city.full_table(Float).unwrap()).unwrap();
        assert_eq!(along.len(), 4 * 6 + 5 * 5 - 2);
        for (road, routes) in along {
            let using = city
                .routes()
                .filter(|route| route.contains(&road.start()) && route.contains(&road.end()));
            assert_eq!(routes, using.count() as f64);
        }
    }
}
