//! The links in the workspace's Markdown.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

fn pages() -> Vec<PathBuf> {
    let patterns =
        ["../../*.md", "../../xtask/*.md", "../../testdata/*.md", "../*/*.md", "docs/*.md"];
    patterns.iter().flat_map(|pattern| glob::glob(pattern).unwrap()).map(Result::unwrap).collect()
}

/// As GitHub makes them of the headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    fs::read_to_string(page)
        .unwrap()
        .lines()
        .filter(|line| line.starts_with('#'))
        .map(anchor)
        .collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let link = Regex::new(r"\]\(([^)#:]*)(?:#([^)]*))?\)").unwrap();
    let mut links = 0;
    for page in pages() {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target = if found[1].is_empty() {
                page.clone()
            } else {
                page.parent().unwrap().join(&found[1])
            };
            let has_heading = || {
                found
                    .get(2)
                    .is_none_or(|anchor| anchors(&target).iter().any(|it| it == anchor.as_str()))
            };
            assert!(target.exists() && has_heading(), "{}: {}", page.display(), &found[0]);
            links += 1;
        }
    }
    assert!(links > 50, "{links}");
}

#[test]
fn a_korean_page_has_the_sections_and_the_rows_of_its_english_one() {
    let outline = |page: &Path| {
        let text = fs::read_to_string(page).unwrap();
        text.lines()
            .filter_map(|line| line.chars().next().filter(|first| "#|-".contains(*first)))
            .collect::<String>()
    };
    let pages: Vec<PathBuf> = glob::glob("docs/*.ko.md").unwrap().map(Result::unwrap).collect();
    assert!(!pages.is_empty());
    for korean in pages {
        assert_eq!(
            outline(&korean),
            outline(&korean.with_extension("").with_extension("md")),
            "{}",
            korean.display()
        );
    }
}
