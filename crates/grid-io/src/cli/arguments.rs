//! The flags and their help.
//!
//! Nothing here is generic, so it is compiled once and not for each solver.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, value_parser};

use super::failure::{Failure, check_stdout};

const EXIT_STATUSES: &str = "\
Exit status: 0 answered; 1 input refused, or a file could not be read or written;
2 wrong usage; 3 valid, but too costly to solve or too large to draw.";

/// The flags that one solver offers, and the texts of its help.
#[derive(Default)]
pub(super) struct Interface {
    pub name: &'static str,
    pub version: Option<&'static str>,
    pub summary: Option<&'static str>,
    pub input_format: Option<&'static str>,
    pub example: Option<Example>,
    pub methods: Vec<PossibleValue>,
    pub default_method: Option<&'static str>,
    pub modulus: Option<Arg>,
    pub route_help: Option<&'static str>,
    pub has_show: bool,
    pub has_table: bool,
    pub has_svg: bool,
}

pub(super) struct Example {
    pub input: &'static str,
    pub answer: &'static str,
}

/// The flags of one run. A flag that the solver does not offer counts as not given.
pub(super) struct Arguments {
    /// The input file, or `None` for stdin.
    pub input: Option<PathBuf>,
    /// An index into [`Interface::methods`], unless there are none.
    pub method: Option<usize>,
    pub strict: bool,
    pub route: bool,
    pub show: bool,
    pub table: bool,
    pub svg: Option<PathBuf>,
    pub json: bool,
    #[cfg(feature = "count")]
    pub modulus: Option<crate::count::Modulus>,
}

impl Arguments {
    /// Parses this process's arguments. If they ask for the help or the version, it prints that and
    /// returns `None`.
    pub fn parse(interface: &Interface) -> Result<Option<Self>, Failure> {
        let matches = match interface.parser().try_get_matches() {
            Ok(matches) => matches,
            Err(error) if error.use_stderr() => return Err(Failure::Usage(error)),
            Err(help) => return check_stdout(write!(io::stdout(), "{help}")).map(|()| None),
        };

        let is_set = |name| matches!(matches.try_get_one(name), Ok(Some(true)));
        let path = |name| matches.try_get_one::<PathBuf>(name).ok().flatten().cloned();
        let method = matches.try_get_one::<String>("method").ok().flatten();
        let is_chosen = |value: &PossibleValue| method.is_some_and(|name| name == value.get_name());
        Ok(Some(Self {
            input: path("FILE").filter(|path| path.as_os_str() != "-"),
            method: interface.methods.iter().position(is_chosen),
            strict: is_set("strict"),
            route: is_set("route"),
            show: is_set("show"),
            table: is_set("table"),
            svg: path("svg"),
            json: is_set("json"),
            #[cfg(feature = "count")]
            modulus: super::modulus::value(&matches),
        }))
    }
}

impl Interface {
    fn parser(&self) -> clap::Command {
        let mut parser = clap::Command::new(self.name).args(self.flags()).after_help(self.notes());
        if let Some(version) = self.version {
            parser = parser.version(version);
        }
        if let Some(summary) = self.summary {
            parser = parser.about(summary);
        }
        parser
    }

    fn flags(&self) -> Vec<Arg> {
        let option =
            |name: &'static str, help: &str| Arg::new(name).long(name).help(help.to_owned());
        let switch = |name: &'static str, help: &str| option(name, help).action(ArgAction::SetTrue);

        let file = Arg::new("FILE").help("The input; stdin if there is none or it is -");
        let mut flags = vec![file.value_parser(value_parser!(PathBuf))];
        if let Some(default) = self.default_method {
            let method = option("method", "How to solve").value_name("NAME");
            flags.push(method.value_parser(self.methods.clone()).default_value(default));
        }
        flags.extend(self.modulus.clone());
        flags.push(switch("strict", "Accept only what the judge could have given"));

        let mut json_help = "Print one JSON object: answer".to_owned();
        if let Some(help) = self.route_help {
            flags.push(switch("route", &format!("After the answer, print one route: {help}")));
            json_help += ", and route with --route";
        }
        if self.has_show {
            flags.push(switch("show", "After the answer, draw the board").conflicts_with("json"));
        }
        if self.has_table {
            let table = switch("table", "After the answer, print the textbook method's table");
            flags.push(table.conflicts_with("json"));
        }
        if self.has_svg {
            let file = PathBufValueParser::new().try_map(|path| match path.to_str() {
                Some("-") => Err("stdout holds the answer; name a file"),
                _ => Ok(path),
            });
            flags.push(option("svg", "Write a picture").value_name("FILE").value_parser(file));
        }
        flags.push(switch("json", &json_help));
        flags
    }

    /// The paragraphs of the help that follow the flags.
    fn notes(&self) -> String {
        let mut notes = String::new();
        if let Some(format) = self.input_format {
            notes += &format!("Input: {format}\n\n");
        }
        if let Some(Example { input, answer }) = self.example {
            let indented: String = input.lines().map(|line| format!("  {line}\n")).collect();
            notes += &format!("Example, whose answer is {answer}:\n{indented}\n");
        }
        notes + EXIT_STATUSES
    }
}
