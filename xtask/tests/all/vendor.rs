//! The files that `vendor` writes. `.ci/leave-the-workspace` and `.ci/minimal` build them.

use std::fs;

use rstest::rstest;

use crate::support::{run, xtask};

#[test]
fn the_folder_is_whole_and_claims_no_workspace() {
    let folder = tempfile::tempdir().unwrap();
    run(xtask().args(["vendor", "1577"]).arg(folder.path())).expect(
        0,
        &["default-features = false", "[profile.dev.package.road-count-grid-io]", "dashu-int"],
    );
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("LICENSE").contains("MIT") && read("VENDORED.md").contains("Commit: "));
    assert!(read("Cargo.toml").contains(r#"package = "road-count-grid-io""#));
    assert!(read("grid-io/Cargo.toml").contains("doctest = false"));
    for manifest in [read("Cargo.toml"), read("grid-io/Cargo.toml")] {
        assert!(
            !manifest.contains("workspace")
                && !manifest.contains("[profile")
                && !manifest.contains("../")
        );
    }
}

#[test]
fn several_solvers_share_one_grid_io_and_print_valid_toml() {
    let folder = tempfile::tempdir().unwrap();
    let finished = run(xtask().args(["vendor", "pipe-move", "1577", "1600"]).arg(folder.path()));
    finished.expect(0, &[]);

    let pasted = format!("[package]\nname = \"user\"\n\n[dependencies]\n{}", finished.stdout);
    let pasted: toml_edit::DocumentMut = pasted.parse().unwrap();
    for solver in ["pipe-move", "road-count", "horse-monkey"] {
        let path = folder.path().join(solver);
        assert_eq!(pasted["dependencies"][solver]["path"].as_str(), path.to_str());
        assert!(fs::read_to_string(path.join("Cargo.toml")).unwrap().contains(r#""../grid-io""#));
        assert!(!path.join("grid-io").exists());
    }
    assert!(folder.path().join("grid-io/src/count").is_dir());
}

#[rstest]
#[case(&["pipe-move"], "grid-io/src/count", "grid-io/src/matrix.rs")]
#[case(&["horse-monkey"], "grid-io/src/cli", "grid-io/src/count")]
#[case(&["pipe-move", "--minimal"], "grid-io/src/count", "grid-io/src/internal/tuned")]
#[case(&["horse-monkey", "--minimal"], "src/auto.rs", "src/auto")]
fn a_copy_holds_only_what_it_can_use(
    #[case] arguments: &[&str],
    #[case] kept: &str,
    #[case] dropped: &str,
) {
    let folder = tempfile::tempdir().unwrap();
    run(xtask().arg("vendor").args(arguments).arg(folder.path())).expect(0, &[]);
    assert!(folder.path().join(kept).exists() && !folder.path().join(dropped).exists());
}

#[test]
fn a_directory_with_anything_in_it_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(".mine"), "").unwrap();
    run(xtask().args(["vendor", "pipe-move"]).arg(folder.path())).expect(2, &["not empty"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_minimal_copy_has_under_half_the_lines() {
    for solver in ["pipe-move", "road-count", "horse-monkey"] {
        let [full, minimal] = [&[][..], &["--minimal"]].map(|flags| {
            let folder = tempfile::tempdir().unwrap();
            run(xtask().arg("vendor").args(flags).arg(solver).arg(folder.path()))
                .expect(0, &["opt-level = 3"]);
            let files = walkdir::WalkDir::new(folder.path())
                .into_iter()
                .map(|entry| entry.unwrap().into_path());
            let sources = files.filter(|path| path.extension().is_some_and(|end| end == "rs"));
            sources.map(|path| fs::read_to_string(path).unwrap().lines().count()).sum::<usize>()
        });
        assert!(2 * minimal < full, "{solver}: {minimal} of {full}");
    }
}
