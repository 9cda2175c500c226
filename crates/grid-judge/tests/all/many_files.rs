//! Several files or folders, and telling the problem from a path.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Finished, PYTHON, grid_judge, has, run, source};

fn study() -> Option<TempDir> {
    let folder = (has("gcc") && has(PYTHON))
        .then(|| tempfile::Builder::new().rand_bytes(3).tempdir().unwrap())?;
    let files = [
        ("1577/a.c", source("road.c", &[])),
        ("week 2/파이프 옮기기.c", source("pipe.c", &[("if (way != 2) ", "")])),
        ("week 2/17070.swift", String::new()),
        ("week 2/helper.py", "print(1)".to_owned()),
        ("week 2/Node_1600.java", "class Node {}".to_owned()),
        ("SWEA/1600.py", "print(1)".to_owned()),
        ("week 2/1600.md", String::new()),
        ("build/1600.c", String::new()),
        (".idea/1600.c", String::new()),
    ];
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    Some(folder)
}

fn judge(folder: &TempDir, words: &[&str]) -> Finished {
    run(grid_judge().args(words).args(["--cases", "0"]).current_dir(folder))
}

#[test]
#[ignore = "slow"]
fn a_folder_gives_one_table_and_an_error_stops_nothing() {
    let Some(folder) = study() else { return };
    let finished = judge(&folder, &["."]);
    finished.expect(
        2,
        &[
            "a.c 1577 AC",
            "17070.swift 17070 error",
            "right-angle-turn",
            "1 of 6 files accepted. 4 files got no verdict.",
        ],
    );
    // MinGW has no sanitizers, which is said before this.
    let skips = "Skipped 1 file with no program to run: ./week 2/Node_1600.java.\n\
                 Skipped 1 file whose path names another site: ./SWEA/1600.py.\n\
                 Skipped 1 file whose path names no problem: ./week 2/helper.py.\n"
        .replace('/', std::path::MAIN_SEPARATOR_STR);
    assert!(finished.stderr.ends_with(&skips), "{}", finished.stderr);
    if cfg!(unix) {
        assert_eq!(finished.stderr, skips);
    }
}

#[test]
#[ignore = "slow"]
fn json_has_a_line_for_each_file() {
    let Some(folder) = study() else { return };
    let finished = judge(
        &folder,
        &["1577/a.c", "week 2/1600.md", "missing.py", "week 2/파이프 옮기기.c", "--json"],
    );
    finished.expect(2, &[]);
    let lines: Vec<Value> =
        finished.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let seen: Vec<_> = lines
        .iter()
        .map(|it| json!([it["problem"], it["verdict"], it["error"].is_string()]))
        .collect();
    assert_eq!(
        seen,
        [json!([1577, "AC", false]), json!([null, null, true]), json!([17070, "WA", false])]
    );
    assert!(lines[0]["file"] == "1577/a.c" && lines[0]["megabytes"].as_f64().unwrap() > 1.0);
}

#[test]
fn a_star_that_no_shell_has_expanded_matches_files() {
    let Some(folder) = study() else { return };
    for name in ["[골드] a.py", "[골드] b.py", "골 c.py", ".d.py"] {
        fs::write(folder.path().join(name), "(").unwrap();
    }
    judge(&folder, &["1577", "[골드]*.py"]).expect(1, &["b.py 1577 CE", "0 of 2 files"]);
    judge(&folder, &["1577", "*.py"]).expect(1, &["0 of 3 files"]);
    judge(&folder, &["1577", "*.java"]).expect(2, &["cannot read *.java"]);
}

#[test]
#[ignore = "slow"]
fn a_first_word_is_the_problem_only_if_more_follows() {
    let Some(folder) = study() else { return };
    fs::write(folder.path().join("1577/a.c"), "int main(").unwrap();
    judge(&folder, &["1577"]).expect(1, &["a.c 1577 CE", "0 of 1 file"]);
    judge(&folder, &["1577/", "1577/a.c"]).expect(1, &["0 of 2 files"]);
    assert_eq!(judge(&folder, &["1600", "1577/a.c", "--json"]).json()["problem"], 1600);
    judge(&folder, &["1600"]).expect(2, &["name a file or a folder"]);
    judge(&folder, &["1234", "1577/a.c"]).expect(2, &["road-count (1577)"]);
    judge(&folder, &["week 2/helper.py"]).expect(2, &["cannot tell the problem"]);
    run(grid_judge().args(["a.c", "--cases", "0"]).current_dir(folder.path().join("1577")))
        .expect(1, &["(CE)"]);
}

#[test]
#[ignore = "slow"]
fn a_wrong_guess_is_admitted() {
    let Some(folder) = study() else { return };
    for (name, is_a_guess) in [("17070.c", true), ("BOJ_17070.c", false)] {
        fs::write(folder.path().join(name), "int main(void) { return 5; }").unwrap();
        let finished = judge(&folder, &[name, "--shrink-time", "0.01"]);
        assert_eq!(finished.stdout.contains("only a guess"), is_a_guess, "{}", finished.stdout);
    }
}

#[test]
fn a_folder_with_another_title_is_not_that_problem() {
    let Some(folder) = study() else { return };
    for name in ["1600. Contact", "1600. 말이 되고픈 원숭이"] {
        fs::create_dir_all(folder.path().join("mixed").join(name)).unwrap();
        fs::write(folder.path().join("mixed").join(name).join("s1.c"), "int main(").unwrap();
    }
    judge(&folder, &["mixed"])
        .expect(1, &["0 of 2 files", "another title than that Baekjoon problem", "Contact"]);
}
