//! That a vendored folder builds is tried by `.ci/leave-the-workspace`.

use std::fs;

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
fn a_directory_with_anything_in_it_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(".mine"), "").unwrap();
    run(xtask().args(["vendor", "pipe-move"]).arg(folder.path())).expect(2, &["not empty"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
