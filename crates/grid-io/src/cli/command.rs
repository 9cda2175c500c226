//! What a solver tells the command line, and the steps of one run.

use std::fmt::{self, Display};
use std::process::ExitCode;

use clap::builder::PossibleValue;

use super::arguments::{Arguments, Example, Interface};
use super::failure::{self, Failure};
use super::input::Input;
use super::progress::ProgressLine;
use super::report::{Report, Solution};
use crate::draw::{Drawing, TooLarge};
use crate::read::Reader;
use crate::{Options, ReadError, TooCostly};

type Read<P> = Box<dyn Fn(&mut Reader<'_>) -> Result<P, ReadError>>;
type Solve<P, M> = Box<dyn for<'p> Fn(&'p P, &Request<'_, M>) -> Result<Solution<'p>, TooCostly>>;
type Draw<P, M, Picture> = Box<dyn Fn(&P, &Request<'_, M>) -> Result<Picture, TooLarge>>;

/// The command line of a solver, whose problems have the type `P` and whose methods have the type
/// `M`. [The module](super) shows the smallest one. This one has two methods and a route:
///
/// ```no_run
/// # use grid_io::cli::{Command, Request, Solution};
/// # use grid_io::{Point, ReadError, TooCostly, read::Reader};
/// # struct Maze;
/// # impl Maze {
/// #     fn read(_: &mut Reader<'_>) -> Result<Self, ReadError> { Ok(Self) }
/// #     fn by_bfs(&self) -> usize { 0 }
/// #     fn by_dijkstra(&self) -> usize { 0 }
/// #     fn route(&self) -> Option<Vec<Point>> { None }
/// # }
/// #[derive(Clone, Copy, Default)]
/// enum Method {
///     #[default]
///     Bfs,
///     Dijkstra,
/// }
///
/// fn solve(maze: &Maze, request: &Request<'_, Method>) -> Result<usize, TooCostly> {
///     Ok(match request.method() {
///         Method::Bfs => maze.by_bfs(),
///         Method::Dijkstra => maze.by_dijkstra(),
///     })
/// }
///
/// fn main() -> std::process::ExitCode {
///     Command::with_request("maze", Maze::read, solve)
///         .method("bfs", Method::Bfs, "breadth-first search")
///         .method("dijkstra", Method::Dijkstra, "Dijkstra's algorithm")
///         .route("one `row column` a line, from 0", |maze, request| {
///             Ok(Solution::new(solve(maze, request)?, maze.route()))
///         })
///         .run()
/// }
/// ```
#[must_use = "a command does nothing until it is run"]
pub struct Command<P, M = ()> {
    pub(super) interface: Interface,
    /// The value for each of the interface's methods, in the same order.
    methods: Vec<M>,
    read: Read<P>,
    solve: Solve<P, M>,
    solve_with_route: Option<Solve<P, M>>,
    show: Option<Draw<P, M, Drawing>>,
    table: Option<Draw<P, M, Drawing>>,
    svg: Option<Draw<P, M, String>>,
}

impl<P> Command<P> {
    /// A command called `name`, which reads a problem with `read` and prints what `solve` returns.
    ///
    /// The command itself checks that nothing is left over after `read`.
    pub fn new<A: Display>(
        name: &'static str,
        read: impl Fn(&mut Reader<'_>) -> Result<P, ReadError> + 'static,
        solve: impl Fn(&P) -> A + 'static,
    ) -> Self {
        Self::with_request(name, read, move |problem, _| Ok(solve(problem)))
    }
}

impl<P, M: Copy + Default> Command<P, M> {
    /// Like [`new`](Command::new), for a solver that has methods or a modulus, or that may find a
    /// problem too costly. Its `solve` is also given the [`Request`].
    pub fn with_request<A: Display>(
        name: &'static str,
        read: impl Fn(&mut Reader<'_>) -> Result<P, ReadError> + 'static,
        solve: impl Fn(&P, &Request<'_, M>) -> Result<A, TooCostly> + 'static,
    ) -> Self {
        Self {
            interface: Interface { name, ..Interface::default() },
            methods: Vec::new(),
            read: Box::new(read),
            solve: Box::new(move |problem, request| {
                Ok(Solution { answer: solve(problem, request)?.to_string(), route: None })
            }),
            solve_with_route: None,
            show: None,
            table: None,
            svg: None,
        }
    }

    /// Offers `--version`, which prints `version`.
    pub fn version(mut self, version: &'static str) -> Self {
        self.interface.version = Some(version);
        self
    }

    /// Sets the first line of the help, which says what the solver does.
    pub fn about(mut self, summary: &'static str) -> Self {
        self.interface.summary = Some(summary);
        self
    }

    /// Describes the input, as in "N, then N rows of N cells." The help shows it, and so does the
    /// prompt at a terminal.
    pub fn input_format(mut self, description: &'static str) -> Self {
        self.interface.input_format = Some(description);
        self
    }

    /// Adds a small input and its answer to the help.
    pub fn example(mut self, input: &'static str, answer: &'static str) -> Self {
        self.interface.example = Some(Example { input, answer });
        self
    }

    /// Offers `--method NAME`, which makes [`Request::method`] return `method`. The first method
    /// that is added is the default.
    pub fn method(mut self, name: &'static str, method: M, help: &'static str) -> Self {
        self.interface.methods.push(PossibleValue::new(name).help(help));
        self.interface.default_method.get_or_insert(name);
        self.methods.push(method);
        self
    }

    /// Offers `--route`. `help` says what one line of a route holds.
    ///
    /// With `--route`, the command calls this `solve` instead of the one that it was built with, so
    /// that a single search can find both the answer and the route.
    pub fn route(
        mut self,
        help: &'static str,
        solve: impl for<'p> Fn(&'p P, &Request<'_, M>) -> Result<Solution<'p>, TooCostly> + 'static,
    ) -> Self {
        self.interface.route_help = Some(help);
        self.solve_with_route = Some(Box::new(solve));
        self
    }

    /// Offers `--show`, which prints the board that `draw` returns as a `String` or a [`Drawing`].
    pub fn show<D: Into<Drawing>>(
        mut self,
        draw: impl Fn(&P) -> Result<D, TooLarge> + 'static,
    ) -> Self {
        self.interface.has_show = true;
        self.show = Some(Box::new(move |problem, _| draw(problem).map(D::into)));
        self
    }

    /// Offers `--table`, which prints the table that `draw` returns as a `String` or a [`Drawing`].
    pub fn table<D: Into<Drawing>>(
        mut self,
        draw: impl Fn(&P, &Request<'_, M>) -> Result<D, TooLarge> + 'static,
    ) -> Self {
        self.interface.has_table = true;
        self.table = Some(Box::new(move |problem, request| draw(problem, request).map(D::into)));
        self
    }

    /// Offers `--svg FILE`, which writes the SVG document that `draw` returns.
    pub fn svg(mut self, draw: impl Fn(&P) -> Result<String, TooLarge> + 'static) -> Self {
        self.interface.has_svg = true;
        self.svg = Some(Box::new(move |problem, _| draw(problem)));
        self
    }

    /// Parses this process's arguments, reads the input, prints the answer or an error, and returns
    /// the exit status for `main`.
    #[must_use = "`main` must return the exit status"]
    pub fn run(self) -> ExitCode {
        failure::exit_status(self.interface.name, self.try_run())
    }

    fn try_run(&self) -> Result<(), Failure> {
        let Some(arguments) = Arguments::parse(&self.interface)? else { return Ok(()) };

        let problem = Input::open(&arguments, self.interface.input_format)?.read_all(&self.read)?;

        let progress_line = ProgressLine::new();
        let on_progress = |progress| progress_line.update(progress);
        let method = arguments.method.map_or_else(M::default, |index| self.methods[index]);
        let request = Request {
            options: Options::new().method(method).progress(&on_progress),
            #[cfg(feature = "count")]
            modulus: arguments.modulus,
        };

        // The drawings are made before the problem is solved. Drawing is quick and solving may be
        // slow, so the user learns at once if the board is too large to draw.
        let mut drawings = Vec::new();
        let too_large_for = |flag| move |error| Failure::TooLarge { flag, error };
        for (flag, is_wanted, draw) in
            [("--show", arguments.show, &self.show), ("--table", arguments.table, &self.table)]
        {
            if is_wanted && let Some(draw) = draw {
                drawings.push(draw(&problem, &request).map_err(too_large_for(flag))?);
            }
        }
        let svg = match &self.svg {
            Some(draw) if arguments.svg.is_some() => {
                Some(draw(&problem, &request).map_err(too_large_for("--svg"))?)
            }
            _ => None,
        };

        let solution = match &self.solve_with_route {
            Some(solve) if arguments.route => solve(&problem, &request)?,
            _ => (self.solve)(&problem, &request)?,
        };
        drop(progress_line);
        Report { solution, drawings, svg }.write(&arguments)
    }
}

impl<P, M> fmt::Debug for Command<P, M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Command").field("name", &self.interface.name).finish_non_exhaustive()
    }
}

/// What the flags of one run ask of the solver.
#[derive(Debug)]
pub struct Request<'a, M = ()> {
    options: Options<'a, M>,
    #[cfg(feature = "count")]
    pub(super) modulus: Option<crate::count::Modulus>,
}

impl<'a, M: Copy> Request<'a, M> {
    /// The method that `--method` chose.
    pub fn method(&self) -> M {
        self.options.method
    }

    /// Options that hold the chosen method, and that show the solver's progress on a terminal.
    pub fn options(&self) -> &Options<'a, M> {
        &self.options
    }
}
