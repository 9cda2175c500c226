//! Rules about the source itself.

use std::collections::HashMap;
use std::fs;
use std::iter::Peekable;
use std::path::PathBuf;

use itertools::Itertools;
use regex_lite::Regex;
use rstest::rstest;

fn sources() -> Vec<PathBuf> {
    grid_judge::support::files::all_under("src".as_ref()).unwrap()
}

/// The modules that the table in a module's doc names, each with the number of its row.
fn rows_in(module_file: &str) -> HashMap<String, usize> {
    let name = Regex::new("`(\\w+)`").unwrap();
    let text = fs::read_to_string(module_file).unwrap();
    let first_cells =
        text.lines().filter_map(|line| line.strip_prefix("//! | ")?.split('|').next());

    let mut rows = HashMap::new();
    for (row, cell) in first_cells.enumerate() {
        rows.extend(name.captures_iter(cell).map(|found| (found[1].to_owned(), row)));
    }
    rows
}

/// Each path in some `code` that starts at `crate`, without that word, and with its braces multiplied out.
fn paths_in(code: &str) -> Vec<Vec<String>> {
    let code = code.lines().filter(|line| !line.trim().starts_with("//")).join("\n");
    let token = Regex::new(r"\w+|::|\S").unwrap();
    let mut tokens = token.find_iter(&code).map(|found| found.as_str()).peekable();

    let mut paths = Vec::new();
    while tokens.contains(&"crate") {
        read_path(&mut tokens, Vec::new(), &mut paths);
    }
    paths
}

/// Reads the rest of a `path` whose last name has just been read.
fn read_path<'a>(
    tokens: &mut Peekable<impl Iterator<Item = &'a str>>,
    mut path: Vec<String>,
    paths: &mut Vec<Vec<String>>,
) {
    while tokens.next_if_eq(&"::").is_some() {
        if tokens.next_if_eq(&"{").is_none() {
            path.extend(tokens.next().map(String::from));
            continue;
        }
        while let Some(name) = tokens.next().filter(|&token| token != "}") {
            if name != "," {
                read_path(tokens, [path.clone(), vec![name.to_owned()]].concat(), paths);
            }
        }
        return;
    }
    paths.push(path);
}

#[test]
fn paths_are_read_through_braces() {
    let paths =
        paths_in("use crate::{a::b, c::{d, e::f}, g};\n// crate::h\nlet i = crate::j::k(l);");
    assert_eq!(
        paths.iter().map(|path| path.join("::")).collect_vec(),
        ["a::b", "c::d", "c::e::f", "g", "j::k"]
    );
}

/// The order is that of the tables in the modules' docs, so those tables are true too.
#[rstest]
#[case(&[], "src/lib.rs")]
#[case(&["judging"], "src/judging/mod.rs")]
#[case(&["problem"], "src/problem/mod.rs")]
fn a_module_imports_only_from_the_rows_below_it(#[case] parent: &[&str], #[case] table: &str) {
    let rows = rows_in(table);
    let mut checked = 0;
    for file in sources().iter().filter(|file| !file.ends_with("tests.rs")) {
        let own_path = file
            .with_extension("")
            .iter()
            .skip(1)
            .map(|part| part.display().to_string())
            .collect_vec();
        let Some(own) =
            child_of(parent, &own_path).filter(|&own| !["lib", "main", "mod"].contains(&own))
        else {
            continue;
        };

        let code = fs::read_to_string(file).unwrap();
        assert!(!code.contains("grid_io::internal"), "{}", file.display());
        for path in paths_in(&code) {
            let Some((module, row)) =
                child_of(parent, &path).and_then(|module| rows.get_key_value(module))
            else {
                continue;
            };
            assert!(module == own || *row > rows[own], "{} imports {module}", file.display());
            checked += 1;
        }
    }
    assert!(checked > 20, "{checked}");
}

/// The name that follows the `parent` in a `path`, if the path starts with it.
fn child_of<'a>(parent: &[&str], path: &'a [String]) -> Option<&'a str> {
    path.get(parent.len()).filter(|_| path[..parent.len()] == *parent).map(String::as_str)
}

/// The compiler sees to it that both languages are there. This sees that the second is Korean.
#[test]
fn every_text_has_hangul_in_its_korean_half() {
    use grid_judge::language::source::tokens::{Kind, Syntax, tokens};
    let has_hangul = |text: &str| text.contains(|c| ('가'..='힣').contains(&c));

    let mut pairs = 0;
    for path in &sources() {
        // A lifetime's quote is not C's.
        let text = std::fs::read_to_string(path).unwrap().replace('\'', "");
        let is_catalogue = text.contains("sentences! {");
        if !is_catalogue && !text.contains("Text::new") {
            continue;
        }
        for window in tokens(&text, Syntax::C).windows(7) {
            let before = [0, 1, 2, 3].map(|index| window[index].text);
            let opens_pair =
                before == ["Text", "::", "new", "("] || is_catalogue && before[2..] == [")", "{"];
            if opens_pair && window[4].kind == Kind::Literal {
                assert!(has_hangul(window[6].text), "{}: {}", path.display(), window[6].text);
                pairs += 1;
            }
        }
    }
    assert!(pairs > 250, "{pairs}");
}
