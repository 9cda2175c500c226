//! A compiler that is broken or old is not the source's fault.

use super::write_script;
use crate::support::{Edits, Finished, Saved, run};

/// Judges with this line of shell for `$CXX`.
fn judge_with_compiler(line: &str, edits: Edits) -> Option<Finished> {
    // With no headers, it builds in no time.
    let source = "int pair[2];\nextern \"C\" int puts(const char *);\nint main() { auto [a, b] = pair; puts(\"4\"); }\n";
    let source = edits.iter().fold(source.to_owned(), |text, (old, new)| text.replace(old, new));
    let saved = Saved::of_bytes("monkey.cpp", source.as_bytes())?;
    // A whole path may hold a space, as `Program Files` does.
    let compiler = saved.folder.path().join("my compiler");
    write_script(&compiler, line);
    Some(run(saved.on_sample().env("CXX", compiler)))
}

#[test]
fn a_compiler_that_links_nothing_gives_no_verdict() {
    judge_with_compiler(r#"g++ "$@" -lmissing"#, &[])
        .inspect(|it| it.expect(2, &["even an empty C++ program does not build", "-lmissing"]));
}

#[test]
#[ignore = "slow"]
fn an_old_compiler_is_named_beside_its_error() {
    const NOTE: &str = "This compiler is too old";
    // As before C++11, `auto` deduces nothing.
    let old = r#"g++ "$@" -Dauto=register"#;
    judge_with_compiler(old, &[]).inspect(|it| it.expect(1, &["\"CE\"", NOTE]));

    let Some(finished) = judge_with_compiler(r#"g++ "$@""#, &[("puts(\"", "putz(\"")]) else {
        return;
    };
    finished.expect(1, &["\"CE\""]);
    assert!(!finished.stdout.contains(NOTE), "{}", finished.stdout);
}

#[test]
#[ignore = "slow"]
fn a_dialect_that_the_compiler_lacks_is_not_held_against_the_source() {
    let lacks_cpp17 =
        r#"case "$*" in *gnu++17*) echo 'error: no -std=gnu++17' >&2; exit 1;; esac; g++ "$@""#;
    judge_with_compiler(lacks_cpp17, &[]).inspect(|it| it.expect_exactly("AC", &[]));
    judge_with_compiler(lacks_cpp17, &[("puts(\"", "putz(\"")])
        .inspect(|it| it.expect(1, &["putz"]));
}

#[test]
#[ignore = "slow"]
fn sanitizers_that_spin_at_the_start_are_called_missing() {
    let spins = r#"case "$*" in *fsanitize*) echo 'int main() { for (volatile int i;; i = 0) {} }' | g++ -xc++ - -o sanitized;; *) g++ "$@";; esac"#;
    judge_with_compiler(spins, &[])
        .inspect(|it| it.expect(0, &["sanitizers are missing", "\"findings\":[]"]));
}

/// Judges with a script of this `name` first on the path.
fn judge_with_tool(saved: &Saved, name: &str, line: &str) -> Finished {
    let (tools, path) = (tempfile::tempdir().unwrap(), std::env::var("PATH").unwrap());
    write_script(&tools.path().join(name), &format!("PATH='{path}'\n{line}"));
    run(saved.on_sample().env("PATH", format!("{}:{path}", tools.path().display())))
}

#[test]
#[ignore = "slow"]
fn an_old_java_before_the_jdk_is_passed_over() {
    let Some(saved) = Saved::new("Pipe.java", &[]) else { return };
    let old =
        r#"case "$*" in *-version*) exit 0;; esac; echo UnsupportedClassVersionError >&2; exit 1"#;
    judge_with_tool(&saved, "java", old).expect_exactly("AC", &[]);
}

#[test]
fn an_old_python_is_named_beside_its_error() {
    let Some(saved) = Saved::of_bytes("road.py", b"match input():\n    case _: print(252)\n")
    else {
        return;
    };
    let old = r#"case "$1" in -c) echo "$0";; *) ! grep -q '^match' solution.py;; esac"#;
    judge_with_tool(&saved, "python3", old).expect(1, &["\"CE\"", "too old"]);
}
