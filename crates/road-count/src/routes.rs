//! Listing the routes, one at a time. A walk that keeps to the [crossings from which the goal can
//! be reached](crate::viable) never has to turn back, so each route costs only its length.

use std::iter::{self, FusedIterator};

use grid_io::internal::walks::{Graph, Walks};
use grid_io::internal::work::Meter;

use crate::viable::{Viable, WORK_PER_ROAD};
use crate::{City, Crossing, Options, TooCostly};

impl City {
    /// Returns a lazy iterator over every shortest route. The number of routes equals
    /// [`count`](Self::count). A route lists its crossings, from (0, 0) to the goal. The call takes
    /// O(K log K) time, and each route then takes O((N + M) log K).
    ///
    /// ```
    /// use road_count::{City, Crossing};
    ///
    /// let city = City::new(1, 1, [(Crossing::new(0, 0), Crossing::new(1, 0))])?;
    /// let only_route = [(0, 0), (0, 1), (1, 1)].map(|(x, y)| Crossing::new(x, y));
    /// assert!(city.routes().eq([only_route]));
    /// # Ok::<(), road_count::CityError>(())
    /// ```
    pub fn routes(&self) -> Routes<'_> {
        Routes(Walks::new(Viable::new(self)))
    }

    /// The first of the [`routes`](Self::routes), one crossing at a time, or `None` if there is no
    /// route. It takes O(K) memory, however long the route is.
    ///
    /// ```
    /// let city = road_count::City::new(3, 2, [])?;
    /// assert!(city.first_route().unwrap().eq(city.routes().next().unwrap()));
    /// # Ok::<(), road_count::CityError>(())
    /// ```
    pub fn first_route(&self) -> Option<impl Iterator<Item = Crossing>> {
        let viable = Viable::new(self);
        Some(iter::successors(Some(viable.start()?), move |&here| viable.successors(here).next()))
    }

    /// [`routes`](Self::routes), with options. The bound on work, the progress and the cancelling
    /// apply to the pass over the closed roads, which this call makes. The method and the threads
    /// play no part.
    ///
    /// ```
    /// use road_count::{City, Options};
    ///
    /// let city: City = "2 2\n1\n0 0 0 1\n".parse()?;
    /// assert_eq!(city.routes_with(&Options::new())?.count(), 3);
    /// assert!(city.routes_with(&Options::new().work_limit(1)).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The pass would exceed the bound on work. With the default bound, this never happens.
    pub fn routes_with(&self, options: &Options<'_>) -> Result<Routes<'_>, TooCostly> {
        Meter::start(options)?.run(WORK_PER_ROAD * self.closed.len() as u64, || self.routes())
    }
}

/// The iterator of [`City::routes`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Routes<'a>(Walks<Viable<'a>>);

impl Iterator for Routes<'_> {
    type Item = Vec<Crossing>;

    fn next(&mut self) -> Option<Vec<Crossing>> {
        self.0.next()
    }
}

impl FusedIterator for Routes<'_> {}
