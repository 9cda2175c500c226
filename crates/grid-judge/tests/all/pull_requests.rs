//! `--since`, `--markdown`, and the workflow that the manual links to.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;
use yaml_rust2::YamlLoader;

use crate::support::{BINARY, Finished, grid_judge, has, run, source};

/// It does not build, which is the quickest verdict.
const BROKEN: &str = "int main(";

/// A repository in `study`, within a home folder.
struct Study(TempDir);

impl Study {
    fn new() -> Option<Self> {
        let study = Self((has("gcc") && has("git")).then(|| tempfile::tempdir().unwrap())?);
        fs::create_dir(study.path("")).unwrap();
        study.git("init -q -b main");
        Some(study)
    }

    fn path(&self, name: impl AsRef<OsStr>) -> PathBuf {
        self.0.path().join("study").join(name.as_ref())
    }

    fn git(&self, words: &str) -> String {
        let settings = ["user.name=a", "user.email=a@example.com", "commit.gpgsign=false"];
        let mut git = Command::new("git");
        git.args(settings.iter().flat_map(|setting| ["-c", setting]));
        let finished = run(git.args(words.split(' ')).current_dir(self.path("")));
        finished.expect(0, &[]);
        finished.stdout.trim().to_owned()
    }

    fn commit(&self, file: &str) -> String {
        fs::write(self.path(file), BROKEN).unwrap();
        self.git("add .");
        self.git("commit -qm more");
        self.git("rev-parse HEAD")
    }

    fn judge(&self, words: &[&str]) -> Finished {
        run(grid_judge().args(words).args(["--cases", "0"]).current_dir(self.path("")))
    }

    /// The files in the summary that the workflow's own step writes.
    fn judged_by_the_workflow(&self, event: &str, before: &str) -> Vec<String> {
        let workflow = YamlLoader::load_from_str(include_str!("../../docs/judge.yml")).unwrap();
        let steps = workflow[0]["jobs"]["judge"]["steps"].as_vec().unwrap();
        let step = steps.iter().find(|step| step["id"].as_str() == Some("judge")).unwrap();

        let (home, summary) = (self.0.path(), self.0.path().join("summary"));
        for folder in ["problems", ".cache/grid-judge/bin"] {
            fs::create_dir_all(home.join(folder)).unwrap();
        }
        let _ = symlink(BINARY, home.join(".cache/grid-judge/bin/grid-judge"));
        fs::write(&summary, "").unwrap();

        let mut shell = Command::new("bash");
        shell.args(["-ec", step["run"].as_str().unwrap()]).current_dir(self.path(""));
        shell.env("HOME", home).env("GITHUB_STEP_SUMMARY", &summary);
        run(shell.env("GITHUB_EVENT_NAME", event).env("BEFORE", before)).expect(1, &[]);
        let text = fs::read_to_string(summary).unwrap();
        text.lines()
            .filter_map(|row| Some(row.strip_prefix("| ./")?.split_once('_')?.0.to_owned()))
            .collect()
    }
}

#[test]
fn the_workflow_judges_just_what_a_push_or_a_pull_request_brings() {
    let Some(study) = Study::new() else { return };
    study.commit("a_1600.c");
    let pushed = study.commit("b_1600.c");
    assert_eq!(study.judged_by_the_workflow("push", &"0".repeat(40)), ["a", "b"]);

    study.git("checkout -qb work");
    study.commit("mine_1600.c");
    study.git("checkout -q main");
    study.commit("c_1600.c");
    study.commit("d_1600.c");
    assert_eq!(study.judged_by_the_workflow("push", &pushed), ["c", "d"]);

    // The pull request is two commits behind its base.
    study.git("merge -q --no-ff --no-edit work");
    assert_eq!(study.judged_by_the_workflow("pull_request", ""), ["mine"]);
}

#[test]
#[ignore = "slow"]
fn markdown_has_a_table_of_what_changed_and_no_absolute_path() {
    let Some(study) = Study::new() else { return };
    study.commit("a_1600.c");
    study.judge(&[".", "--since", "main"]).expect(0, &["has changed"]);

    fs::write(study.path("a|<b> BOJ_17070.c"), source("pipe.c", &[("return 1;", "return 2;")]))
        .unwrap();
    let whole = study.path("").display().to_string();
    let finished = study.judge(&[whole.trim_end_matches('/'), "--since", "main", "--markdown"]);
    finished.expect(1, &[r"| ./a\|&lt;b&gt; BOJ_17070.c | 17070 | WA |", "0 of 1 file"]);
    assert!(!finished.stdout.contains(study.0.path().to_str().unwrap()), "{}", finished.stdout);
    let may_quote = grid_judge::process::system::can_confine();
    assert_eq!(finished.stdout.contains("Minimal failing input:"), may_quote);

    study.judge(&[".", "--since", "nowhere"]).expect(2, &["`nowhere`"]);
    study.git(&format!("clone -q --depth 1 file://{whole} shallow"));
    study.judge(&["shallow", "--since", "origin/main~1"]).expect(2, &["fetch-depth: 0"]);
}

#[test]
fn markdown_quotes_nothing_of_a_command_that_is_not_confined() {
    let Some(study) = Study::new() else { return };
    let finished = study.judge(&["1600", "--cmd", "echo $((6000 + 1234))", "--markdown"]);
    finished.expect(1, &["| WA |", "is quoted"]);
    assert!(!finished.stdout.contains("7234"), "{}", finished.stdout);
}

#[test]
fn a_link_that_leaves_the_folder_is_skipped_and_named() {
    let Some(study) = Study::new() else { return };
    study.commit("a_1600.c");
    fs::write(study.0.path().join("secret"), "hunter2").unwrap();
    symlink("../secret", study.path("b_1600.c")).unwrap();
    symlink(".git/config", study.path("c_1600.c")).unwrap();

    let finished = study.judge(&[".", "--markdown"]);
    finished
        .expect(1, &["0 of 3 files", "Skipped 2 files whose link leaves the folder", "b_1600.c"]);
    assert!(!finished.stdout.contains("hunter2"));
}

#[cfg(target_os = "linux")]
#[test]
fn since_sees_a_name_in_cp949_and_names_a_submodule() {
    let Some(study) = Study::new() else { return };
    let first = study.commit("a_1600.c");
    fs::write(study.path(OsStr::from_bytes(b"\xc7\xae\xc0\xcc_1600.c")), BROKEN).unwrap();
    fs::create_dir(study.path("inner")).unwrap();
    study.git(&format!("update-index --add --cacheinfo 160000,{first},inner"));

    study
        .judge(&[".", "--since", "main"])
        .expect(1, &["풀이_1600.c", "0 of 1 file", "submodule inner"]);
}
