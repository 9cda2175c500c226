//! Rules about the source itself.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use regex_lite::Regex;

fn sources() -> Vec<PathBuf> {
    grid_judge::support::files::all_under("src".as_ref()).unwrap()
}

/// The floors are the rows of the table in `lib.rs`, so that table is true too.
#[test]
fn a_module_imports_only_from_the_floors_below_it() {
    let name = Regex::new("`(\\w+)`").unwrap();
    let map = fs::read_to_string("src/lib.rs").unwrap();
    let mut depths = HashMap::new();
    for (depth, row) in map.lines().filter_map(|line| line.strip_prefix("//! | [")).enumerate() {
        for found in name.captures_iter(row.split('|').next().unwrap()) {
            depths.insert(found[1].to_owned(), depth);
        }
    }

    let import = Regex::new(r"crate::(?:\{([^}]*)\}|(\w+))").unwrap();
    for path in sources() {
        let own = path.iter().nth(1).unwrap().to_str().unwrap().trim_end_matches(".rs");
        let file = path.file_name().unwrap().to_str().unwrap();
        if ["lib", "main"].contains(&own) || file == "tests.rs" {
            continue;
        }

        let text = fs::read_to_string(&path).unwrap();
        assert!(!text.contains("grid_io::internal"), "{}", path.display());
        let code: String = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
        for found in import.captures_iter(&code) {
            for module in found.get(1).or(found.get(2)).unwrap().as_str().split(',').map(str::trim)
            {
                let is_allowed =
                    module == own || depths.get(module).is_none_or(|&it| it > depths[own]);
                assert!(is_allowed, "{} imports {module}", path.display());
            }
        }
    }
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
