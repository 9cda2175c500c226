//! Where the judge looks for a library, and what it says when none is there.

use std::fs;
use std::path::Path;

use rstest::rstest;

use crate::support::{grid_judge, run};

const OPEN_COLLECTION: &str = "https://github.com/testcase-ac/testcase-ac";

fn add_a_problem(folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("1.in"), "31 11\n").unwrap();
    fs::write(folder.join("1.out"), "42\n").unwrap();
}

#[cfg(target_os = "linux")]
#[test]
fn the_library_is_in_the_data_folder_unless_another_is_named() {
    let data = tempfile::tempdir().unwrap();
    let about = |words: &[&str]| {
        run(grid_judge().arg("about").args(words).env("XDG_DATA_HOME", data.path()))
    };
    let usual = data.path().join("grid-judge/library");

    about(&["1000"]).expect(2, &["no library", &format!("{OPEN_COLLECTION} {}", usual.display())]);
    add_a_problem(&usual.join("testcase/boj/1000"));
    about(&["1000"]).expect(0, &["31 11"]);
    about(&["1001"])
        .expect(2, &["has no problem `1001`", usual.to_str().unwrap(), OPEN_COLLECTION]);
    about(&["1000", "--library", "tests/library"]).expect(2, &["has no problem `1000`"]);
}

#[rstest]
#[case::missing(None, "does not exist")]
#[case::empty(Some("../elsewhere"), "is empty")]
#[case::unpacked_in_a_folder(
    Some("testcase-ac-main/testcase/boj/1000"),
    "one folder too deep: it is in"
)]
#[case::one_problem(Some(""), "it is one problem's folder")]
fn a_library_that_gives_no_problem_is_named_as_the_cause(
    #[case] problem: Option<&str>,
    #[case] cause: &str,
) {
    let scratch = tempfile::tempdir().unwrap();
    let library = scratch.path().join("library");
    if let Some(problem) = problem {
        fs::create_dir(&library).unwrap();
        add_a_problem(&library.join(problem));
    }
    fs::create_dir(scratch.path().join("study")).unwrap();
    fs::write(scratch.path().join("study/BOJ_1000.py"), "print(42)\n").unwrap();

    for target in ["study/BOJ_1000.py", "study"] {
        let finished =
            run(grid_judge().args([target, "--library", "library"]).current_dir(&scratch));
        let said = format!("{}{}", finished.stdout, finished.stderr);
        assert_eq!(finished.status, Some(2), "{finished:?}");
        assert!(said.contains(cause) && said.contains(OPEN_COLLECTION), "{said}");
    }
}

#[rstest]
#[case("https://www.acmicpc.net/problem/1577", 0, "도로의 개수")]
#[case("acmicpc.net/problem/90001/", 0, "구간의 합")]
#[case("http://boj.kr/90001?from=study#hint", 0, "구간의 합")]
#[case("https://www.acmicpc.net/problem/1000", 2, "has no problem `1000`")]
#[case("https://www.acmicpc.net/source/1577", 2, "has no problem")]
#[case("https://example.com/problem/1577", 2, "has no problem")]
fn a_pasted_address_names_its_problem(
    #[case] address: &str,
    #[case] status: i32,
    #[case] said: &str,
) {
    run(grid_judge().args(["about", address, "--library", "tests/library"]))
        .expect(status, &[said]);
}

#[test]
fn an_address_before_a_solution_is_not_taken_for_a_path() {
    let words = ["https://www.acmicpc.net/problem/1000", "tests/solutions/road.c"];
    run(grid_judge().args(words)).expect(2, &["`1000` is not a built-in problem"]);
}
