//! The flags and their help.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser, ValueParser};
use clap::{Arg, ArgAction, Command, value_parser};

use super::{About, Puzzle};

pub(super) struct Arguments<P: Puzzle> {
    /// `None` for stdin.
    pub input: Option<PathBuf>,
    pub method: P::Method,
    pub modulus: Option<P::Modulus>,
    pub strict: bool,
    pub route: bool,
    pub show: bool,
    pub table: bool,
    pub svg: Option<PathBuf>,
    pub json: bool,
}

impl<P: Puzzle> Arguments<P> {
    pub fn parse() -> Result<Self, clap::Error> {
        let methods = P::METHODS.iter().map(|&(name, _, help)| PossibleValue::new(name).help(help));
        let modulus = P::PARSE_MODULUS.map(ValueParser::new);
        let mut matches = command(P::ABOUT, methods.collect(), modulus).try_get_matches()?;

        let method_name: Option<String> = matches.remove_one("method");
        let method = P::METHODS.iter().find(|(name, ..)| Some(*name) == method_name.as_deref());
        Ok(Self {
            input: matches.remove_one("FILE").filter(|path: &PathBuf| path.as_os_str() != "-"),
            method: method.map(|&(_, method, _)| method).unwrap_or_default(),
            modulus: P::PARSE_MODULUS.and_then(|_| matches.remove_one("mod")),
            strict: matches.get_flag("strict"),
            route: matches.get_flag("route"),
            show: matches.get_flag("show"),
            table: matches.get_flag("table"),
            svg: matches.remove_one("svg"),
            json: matches.get_flag("json"),
        })
    }
}

fn command(about: About, methods: Vec<PossibleValue>, modulus: Option<ValueParser>) -> Command {
    let About { name, version, summary, input, example, example_answer, route } = about;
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
                .value_parser(methods)
                .default_value("auto"),
        )
        .args(modulus.map(|parse| {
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
