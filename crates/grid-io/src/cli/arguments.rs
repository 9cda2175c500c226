//! The flags and their help.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use super::puzzle::{About, Program};

pub(super) struct Arguments {
    /// `None` for stdin.
    pub input: Option<PathBuf>,
    pub method: String,
    pub strict: bool,
    pub route: bool,
    pub show: bool,
    pub table: bool,
    pub svg: Option<PathBuf>,
    pub json: bool,
    matches: ArgMatches,
}

impl Arguments {
    pub fn parse(program: &Program) -> Result<Self, clap::Error> {
        let mut matches = command(program).try_get_matches()?;
        Ok(Self {
            input: matches.remove_one("FILE").filter(|path: &PathBuf| path.as_os_str() != "-"),
            method: matches.remove_one("method").unwrap_or_default(),
            strict: matches.get_flag("strict"),
            route: matches.get_flag("route"),
            show: matches.get_flag("show"),
            table: matches.get_flag("table"),
            svg: matches.remove_one("svg"),
            json: matches.get_flag("json"),
            matches,
        })
    }

    /// Only for a program that has `--mod`, whose parser gives an `M`.
    pub fn modulus<M: Copy + Send + Sync + 'static>(&self) -> Option<M> {
        self.matches.get_one("mod").copied()
    }
}

fn command(program: &Program) -> Command {
    let About { name, version, summary, input, example, example_answer, route } = program.about;
    let option = |name: &'static str, help: &str| Arg::new(name).long(name).help(help.to_owned());
    let flag = |name: &'static str, help: &str| option(name, help).action(ArgAction::SetTrue);
    let svg_path = PathBufValueParser::new().try_map(|path| {
        if path.as_os_str() == "-" { Err("stdout holds the answer; name a file") } else { Ok(path) }
    });
    let indented: String = example.lines().map(|line| format!("  {line}\n")).collect();
    Command::new(name)
        .version(version)
        .about(summary)
        .arg(
            Arg::new("FILE")
                .help("The input; stdin if there is none or it is -")
                .value_parser(value_parser!(PathBuf)),
        )
        .arg(
            option("method", "How to solve")
                .value_name("NAME")
                .value_parser(program.methods.clone())
                .default_value("auto"),
        )
        .args(program.modulus.clone().map(|parse| {
            option("mod", "Count modulo M, for any 1 <= M < 2^63")
                .value_name("M")
                .value_parser(parse)
                .allow_negative_numbers(true)
        }))
        .args([
            flag("strict", "Accept only what the judge could have given"),
            flag("route", &format!("After the answer, print one route: {route}")),
            flag("show", "After the answer, draw the board and a route"),
            flag("table", "After the answer, print the textbook method's table"),
            option("svg", "Write a picture").value_name("FILE").value_parser(svg_path),
            flag("json", "Print one JSON object: answer, and route with --route")
                .conflicts_with_all(["show", "table"]),
        ])
        .after_help(format!(
            "Input: {input}\n\nExample, whose answer is {example_answer}:\n{indented}\n\
             Exit status: 0 answered; 1 input refused, or a file could not be read or written;\n\
             2 wrong usage; 3 valid, but too costly to solve or too large to draw."
        ))
}
