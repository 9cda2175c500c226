//! The files that `new` writes, and the names that it refuses. `.ci/add-a-problem` builds the result.

use std::fs;
use std::path::Path;

use rstest::rstest;

use crate::support::{Checkout, run};

/// Every file under `folder`, by its path within it.
fn files(folder: &Path) -> Vec<String> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path());
    files
        .map(|path| path.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/"))
        .collect()
}

#[test]
fn a_new_solver_is_whole_small_and_known_by_its_number() {
    let checkout = Checkout::new();
    run(checkout.xtask().args(["new", "maze-2", "--problem", "2178"]))
        .expect(0, &["verify maze-2"]);

    let folder = checkout.path("crates/maze-2");
    let sources = ["src/lib.rs", "src/main.rs", "tests/answers.rs"];
    assert_eq!(files(&folder), [["Cargo.toml", "LICENSE", "README.md"], sources].concat());
    assert_eq!(files(&checkout.path("testdata/maze-2")), ["sample/1.in", "sample/1.out"]);

    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    assert!(files(&folder).iter().all(|name| !read(name).contains("{{")));
    assert!(read("src/main.rs").contains("use maze_2::Problem;"));
    assert!(sources.map(read).concat().lines().count() <= 100);

    run(checkout.xtask().args(["new", "other", "--problem", "2178"]))
        .expect(2, &["maze-2 solves it"]);
}

#[rstest]
#[case("", "lowercase letter")]
#[case("2178", "lowercase letter")]
#[case("Maze", "lowercase letter")]
#[case("미로", "lowercase letter")]
#[case("a/../../b", "lowercase letter")]
#[case("a--b", "single")]
#[case("match", "keyword")]
#[case("proc_macro", "comes with Rust")]
#[case("common", "xtask uses")]
#[case("nul", "Windows")]
#[case("my_crate", "taken by")]
#[case("my-cases", "taken by")]
#[case("itertools", "Cargo.lock")]
#[case("xtask", "Cargo.lock")]
fn a_bad_name_is_refused_and_nothing_is_written(#[case] name: &str, #[case] cause: &str) {
    let checkout = Checkout::new();
    checkout.write("crates/my-crate/notes.txt", "mine");
    checkout.write("testdata/My-Cases/1.in", "mine");
    let before = files(&checkout.path(""));

    run(checkout.xtask().args(["new", name])).expect(2, &[cause]);
    assert_eq!(files(&checkout.path("")), before);
}
