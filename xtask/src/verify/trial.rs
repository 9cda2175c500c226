//! Which runs a fixture gets, and what each of them must do to pass.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use itertools::{Itertools, chain};

use super::examples::Example;
use super::fixtures::{COMMON, Expected, Fixture};
use crate::process::{self, Run, Termination};
use crate::solver::Solver;
use crate::terminal;

// The exit statuses of `grid_io::cli`.
const REFUSED: i32 = 1;
const WRONG_USAGE: i32 = 2;
const TOO_COSTLY: i32 = 3;
/// The exit status of a Rust program that panics. Higher ones report other crashes.
const PANICKED: i32 = 101;

/// The built programs of one solver.
pub struct Programs<'a> {
    pub solver: &'a Solver,
    pub binary: PathBuf,
    pub examples: Vec<Example>,
}

impl<'a> Programs<'a> {
    /// Takes the solver's binary from `folder`, and goes without its examples.
    pub fn prebuilt(solver: &'a Solver, folder: &Path) -> Self {
        Self { solver, binary: folder.join(&solver.binary), examples: Vec::new() }
    }
}

/// One of the ways to run a solver.
#[derive(Clone, Copy)]
enum Variant<'a> {
    Default,
    Method(&'a str),
    Strict,
    Example(&'a Example),
}

/// One run of one solver on one fixture.
pub struct Trial<'a> {
    pub fixture: &'a Fixture,
    programs: &'a Programs<'a>,
    variant: Variant<'a>,
}

/// A trial that did not do what its fixture expects.
pub struct Failure<'a> {
    pub trial: &'a Trial<'a>,
    pub run: Run,
}

/// Lists the trials of one solver on one fixture.
pub fn plan<'a>(fixture: &'a Fixture, programs: &'a Programs<'a>) -> Vec<Trial<'a>> {
    let solver = programs.solver;
    let mut variants = vec![Variant::Default];
    if fixture.owner == solver.name {
        if !fixture.has_flag("--method") {
            variants.extend(solver.other_methods().iter().map(|method| Variant::Method(method)));
        }
        if fixture.is_judge_input() {
            if solver.metadata.has_shared_cli && !fixture.has_flag("--strict") {
                variants.push(Variant::Strict);
            }
            if fixture.arguments.is_empty() && matches!(fixture.expected, Expected::Output(_)) {
                variants.extend(programs.examples.iter().map(Variant::Example));
            }
        }
    }
    variants.into_iter().map(|variant| Trial { fixture, programs, variant }).collect()
}

impl<'a> Trial<'a> {
    pub fn solver(&self) -> &'a Solver {
        self.programs.solver
    }

    pub fn run(&'a self, time_limit: Duration) -> Result<Option<Failure<'a>>> {
        let mut command = match self.variant {
            Variant::Example(example) => Command::new(&example.program),
            _ => Command::new(&self.programs.binary),
        };
        let run = process::run(command.args(self.arguments()), &self.fixture.path, time_limit)?;
        Ok((!self.is_passed_by(&run)).then_some(Failure { trial: self, run }))
    }

    /// What the run must do. `None` means that an answer and a clean refusal are both fine, as they
    /// are for a fixture of another problem.
    pub fn expected(&self) -> Option<&'a Expected> {
        (self.is_own() || self.fixture.owner == COMMON).then_some(&self.fixture.expected)
    }

    /// The phrases that the error message of a refusal must contain. The phrases of the fixtures in
    /// `common` come from grid-io's messages for a faulty header. So they are required only of a
    /// solver that uses grid-io's command line and whose input has a header.
    pub fn required_phrases(&self) -> &'a [String] {
        let metadata = &self.solver().metadata;
        let reads_a_header = metadata.has_shared_cli && !metadata.is_headerless;
        match self.expected() {
            Some(Expected::Refusal(phrases)) if self.is_own() || reads_a_header => phrases,
            _ => &[],
        }
    }

    /// Names the variant for the report, as in `dfs` or `--strict`.
    pub fn label(&self) -> String {
        match self.variant {
            Variant::Default => {
                let named = self.solver().metadata.methods.first();
                let named = named.filter(|_| !(self.is_own() && self.fixture.has_flag("--method")));
                named.map_or("the binary", String::as_str).to_owned()
            }
            Variant::Method(method) => method.to_owned(),
            Variant::Strict => "--strict".to_owned(),
            Variant::Example(example) => format!("example {}", example.name),
        }
    }

    /// A shell command that repeats the run.
    pub fn command_line(&self) -> String {
        let solver = self.solver();
        let input = terminal::quoted(&self.fixture.path.to_string_lossy());
        let arguments = self.arguments().into_iter().map(terminal::quoted);
        let rest = match self.variant {
            Variant::Example(example) => format!("--example {} < {input}", example.name),
            _ if solver.metadata.has_shared_cli => {
                chain!(["--".to_owned()], arguments, [input]).join(" ")
            }
            _ => chain!(["--".to_owned()], arguments, [format!("< {input}")]).join(" "),
        };
        format!("cargo run -p {} {rest}", solver.name)
    }

    fn is_own(&self) -> bool {
        self.fixture.owner == self.solver().name
    }

    /// A fixture's own arguments go only to its own solver, since another may lack those flags.
    fn arguments(&self) -> Vec<&'a str> {
        let mut arguments = Vec::new();
        if self.is_own() {
            arguments.extend(self.fixture.arguments.iter().map(String::as_str));
        }
        match self.variant {
            Variant::Method(method) => arguments.extend(["--method", method]),
            Variant::Strict => arguments.push("--strict"),
            Variant::Default | Variant::Example(_) => {}
        }
        arguments
    }

    fn is_passed_by(&self, run: &Run) -> bool {
        match self.expected() {
            None => (run.succeeded() && !run.stdout.trim().is_empty()) || self.is_refusal(run),
            Some(Expected::Output(output)) => {
                self.is_output(run, output) || self.is_allowed_to_give_up(run)
            }
            Some(Expected::Refusal(_)) => {
                let message = run.stderr.to_lowercase();
                let is_held = |phrase: &String| message.contains(&phrase.to_lowercase());
                self.is_refusal(run) && self.required_phrases().iter().all(is_held)
            }
        }
    }

    /// Whether the run succeeded and printed `output`. A solver that is built on `grid_io::cli`
    /// must print exactly that text and one newline. Any other solver may differ in the white space
    /// at the end of a line or of the output, as an online judge allows.
    fn is_output(&self, run: &Run, output: &str) -> bool {
        let is_same = if self.solver().metadata.has_shared_cli {
            run.stdout.strip_suffix('\n') == Some(output)
        } else {
            run.stdout.trim_end().lines().map(str::trim_end).eq(output.lines().map(str::trim_end))
        };
        run.succeeded() && is_same
    }

    /// A method other than the default may find an input too costly, unless the judge could have
    /// given that input.
    fn is_allowed_to_give_up(&self, run: &Run) -> bool {
        matches!(self.variant, Variant::Method(_))
            && !self.fixture.is_judge_input()
            && refusal_status(run) == Some(TOO_COSTLY)
    }

    fn is_refusal(&self, run: &Run) -> bool {
        let Some(status) = refusal_status(run) else { return false };
        match status {
            _ if !self.solver().metadata.has_shared_cli => true,
            REFUSED => true,
            TOO_COSTLY => self.fixture.owner != COMMON,
            WRONG_USAGE => self.is_own() && !self.fixture.arguments.is_empty(),
            _ => false,
        }
    }
}

/// The exit status of a clean refusal: a failure that is not a crash, with a message on stderr and
/// nothing on stdout.
fn refusal_status(run: &Run) -> Option<i32> {
    match run.termination {
        Termination::Exit(status @ 1..PANICKED) => {
            (run.stdout.is_empty() && !run.stderr.is_empty()).then_some(status)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::solver::Metadata;

    /// Whether each trial of the solver `a`, on a fixture in `folder`, passes with this outcome.
    fn verdicts(
        metadata: Metadata,
        folder: &str,
        expected: Expected,
        (status, stdout, stderr): (i32, &str, &str),
    ) -> Vec<bool> {
        let (owner, group) = folder.split_once('/').unwrap();
        let (owner, group, path, arguments) = (owner.into(), group.into(), "".into(), Vec::new());
        let fixture = Fixture { path, owner, group, arguments, expected };
        let solver = Solver { name: "a".into(), metadata, ..Solver::default() };
        let programs = Programs::prebuilt(&solver, Path::new(""));
        let (termination, stdout, stderr) =
            (Termination::Exit(status), stdout.into(), stderr.into());
        let run = Run { termination, wall: Duration::ZERO, stdout, stderr };
        plan(&fixture, &programs).iter().map(|trial| trial.is_passed_by(&run)).collect()
    }

    #[rstest]
    #[case("a/sample", false)]
    #[case("a/judge", false)]
    #[case("a/beyond", true)]
    fn only_a_textbook_method_may_give_up_and_only_past_the_judges_limits(
        #[case] folder: &str,
        #[case] may: bool,
    ) {
        let metadata =
            Metadata { methods: vec!["auto".into(), "dfs".into()], ..Metadata::default() };
        let outcome = (TOO_COSTLY, "", "too costly");
        assert_eq!(verdicts(metadata, folder, Expected::Output("1".into()), outcome), [false, may]);
    }

    #[rstest]
    #[case::its_own_words((1, "", "no"), true, false)]
    #[case::the_shared_words((1, "", "it is Empty"), true, true)]
    #[case::another_status((65, "", "empty"), true, false)]
    #[case::a_panic((101, "", "empty"), false, false)]
    #[case::silence((1, "", ""), false, false)]
    #[case::an_answer_too((1, "0\n", "empty"), false, false)]
    #[case::success((0, "", "empty"), false, false)]
    fn common_asks_its_words_only_of_the_shared_command_line(
        #[case] outcome: (i32, &str, &str),
        #[case] passes_if_plain: bool,
        #[case] passes_if_shared: bool,
    ) {
        for (has_shared_cli, passes) in [(false, passes_if_plain), (true, passes_if_shared)] {
            let metadata = Metadata { has_shared_cli, ..Metadata::default() };
            let expected = Expected::Refusal(vec!["empty".into()]);
            assert_eq!(verdicts(metadata, "common/", expected, outcome), [passes]);
        }
    }

    #[rstest]
    #[case("1 2\n3\n", true, true)]
    #[case("1 2 \r\n3", true, false)]
    #[case("1 2 3\n", false, false)]
    fn only_a_plain_binary_may_differ_in_trailing_blanks(
        #[case] stdout: &str,
        #[case] passes_if_plain: bool,
        #[case] passes_if_shared: bool,
    ) {
        for (has_shared_cli, passes) in [(false, passes_if_plain), (true, passes_if_shared)] {
            let metadata = Metadata { has_shared_cli, ..Metadata::default() };
            let expected = Expected::Output("1 2\n3".into());
            assert_eq!(verdicts(metadata, "a/more", expected, (0, stdout, "")), [passes]);
        }
    }
}
