//! The command line that the solvers share, through their real binaries.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use rstest::rstest;

use crate::support::{Finished, binaries, run};

const ROOM: &str = "3\n0 0 0\n0 0 0\n0 0 0\n";
const CITY: &str = "1 1\n1\n0 0 1 0\n";
const BOARD: &str = "1\n3 2\n0 1 1\n1 1 0\n";

fn solver(line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(binaries().join(words.next().unwrap()));
    command.args(words);
    command
}

fn file_of(input: &str) -> File {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    file.reopen().unwrap()
}

fn solve(line: &str, input: &str) -> Finished {
    run(solver(line).stdin(file_of(input)))
}

#[rstest]
#[case("pipe-move -", ROOM, "1\n")]
#[case("pipe-move --route", ROOM, "1\n1 2\n2 3\n3 3\n")]
#[case(
    "pipe-move --mod 1 --route --json",
    ROOM,
    "{\"answer\":\"0\",\"route\":[[1,2],[2,3],[3,3]]}\n"
)]
#[case("road-count --json", CITY, "{\"answer\":\"1\"}\n")]
#[case("road-count --route --method dp", CITY, "1\n0 0\n0 1\n1 1\n")]
#[case(
    "road-count --mod 4 --table",
    "2 2 0",
    "2\n\nx\\y  0  1  2\n  0  1  1  1\n  1  1  2  3\n  2  1  3  2\nshortest routes from (0, 0) to each crossing (x, y)\n"
)]
#[case("horse-monkey --route --method bfs", BOARD, "1\n0 0\n1 2\n")]
#[case("horse-monkey --route", "0 2 1 0 1", "-1\nno route\n")]
#[case("horse-monkey --route --json", "0 2 1 0 1", "{\"answer\":\"-1\",\"route\":null}\n")]
fn stdout_is_exactly_what_was_asked_for(
    #[case] line: &str,
    #[case] input: &str,
    #[case] expected: &str,
) {
    let finished = solve(line, input);
    assert_eq!(
        (finished.status, finished.stdout.as_str(), finished.stderr.as_str()),
        (0, expected, "")
    );
}

#[rstest]
#[case("pipe-move", "3\n0 0 2\n", 1, "stdin, line 2, column 5")]
#[case("pipe-move Cargo.toml", "", 1, "Cargo.toml, line 2")]
#[case("pipe-move no\x1bfile", "", 1, "cannot read no\\u{1b}file")]
#[case("pipe-move src", "", 1, "could not read")]
#[case("pipe-move --svg no/such/folder.svg", ROOM, 1, "cannot write")]
#[case("pipe-move --mod 0", ROOM, 2, "from 1 to 9223372036854775807")]
#[case("pipe-move --mod 9223372036854775808", ROOM, 2, "from 1 to")]
#[case("pipe-move --method bfs", ROOM, 2, "auto, dfs, dp")]
#[case("pipe-move --json --show", ROOM, 2, "cannot be used with")]
#[case("horse-monkey --mod 5", BOARD, 2, "--mod")]
#[case("road-count --method dp", "1000000 1000000 0", 3, "--method auto")]
#[case("road-count --show", "1000000 1000000 0", 3, "the limit is 256")]
fn a_failure_has_its_status_and_prints_no_answer(
    #[case] line: &str,
    #[case] input: &str,
    #[case] status: i32,
    #[case] said: &str,
) {
    let finished = solve(line, input);
    finished.expect(status, &[said]);
    assert_eq!(finished.stdout, "");
}

#[rstest]
fn the_example_in_the_help_has_the_answer_that_it_claims(
    #[values("pipe-move", "road-count", "horse-monkey")] name: &str,
) {
    let help = solve(&format!("{name} --help"), "").stdout;
    let (answer, rest) = help.split_once("whose answer is ").unwrap().1.split_once(':').unwrap();
    assert_eq!(solve(name, rest.split_once("\n\n").unwrap().0).stdout, format!("{answer}\n"));
    solve(&format!("{name} --version"), "").expect(0, &[name]);
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_an_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let finished = run(solver("road-count --route").stdin(file_of("100000 1 0")).stdout(writer));
    assert_eq!((finished.status, finished.stderr.as_str()), (0, ""));
    run(solver("road-count").stdin(file_of(CITY)).stdout(File::create("/dev/full").unwrap()))
        .expect(1, &["cannot write to stdout"]);
}

#[test]
fn a_picture_replaces_only_an_unedited_picture() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.svg");
    let draw = |name: &str, input| run(solver(name).arg("--svg").arg(&path).stdin(file_of(input)));
    draw("pipe-move", ROOM).expect(0, &[]);
    draw("road-count", CITY).expect(0, &[]);
    let edited = fs::read_to_string(&path).unwrap().replace("1 shortest route", "My route");
    fs::write(&path, &edited).unwrap();
    draw("road-count", CITY).expect(1, &["already exists"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), edited);
}

#[test]
fn a_picture_that_cannot_be_written_whole_leaves_the_old_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.svg");
    run(solver("pipe-move").arg("--svg").arg(&path).stdin(file_of(ROOM))).expect(0, &[]);
    let old = fs::read(&path).unwrap();

    // A limit on the size of files stands in for a full disk.
    let mut limited = Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" --svg \"$1\""]);
    run(limited.arg(solver("road-count").get_program()).arg(&path).stdin(file_of(CITY)))
        .expect(1, &["cannot write"]);
    assert_eq!(fs::read(&path).unwrap(), old);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

/// Types `input` at a real pseudo-terminal, which stays open, and gives all that appeared on it.
fn at_a_terminal(mut command: Command, input: &str) -> String {
    let pty = nix::pty::openpty(None, None).unwrap();
    let [stdin, stdout, stderr] = [0; 3].map(|_| Stdio::from(pty.slave.try_clone().unwrap()));
    let mut child =
        command.env("TERM", "xterm").stdin(stdin).stdout(stdout).stderr(stderr).spawn().unwrap();
    let mut screen = File::from(pty.master);
    screen.write_all(input.as_bytes()).unwrap();
    let has_ended = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        child.try_wait().unwrap().is_some()
    });
    child.kill().unwrap();
    assert!(child.wait().unwrap().success() && has_ended, "it waited for more input");
    File::from(pty.slave).write_all(b"\0").unwrap();
    let shown =
        std::io::BufReader::new(screen).bytes().map(Result::unwrap).take_while(|&byte| byte != 0);
    String::from_utf8(shown.collect()).unwrap()
}

#[rstest]
#[case("pipe-move", ROOM, "1")]
#[case("road-count", CITY, "1")]
#[case("road-count --strict", "2 2\n0\n", "6")]
#[case("horse-monkey", BOARD, "1")]
fn at_a_terminal_the_answer_comes_with_the_last_row(
    #[case] line: &str,
    #[case] input: &str,
    #[case] answer: &str,
) {
    let shown = at_a_terminal(solver(line), input);
    assert!(shown.contains("Type ") && shown.ends_with(&format!("\n{answer}\r\n")), "{shown}");
}

#[rstest]
#[case("", true)]
#[case("1", false)]
fn colour_needs_a_terminal_and_no_objection(#[case] no_color: &str, #[case] is_coloured: bool) {
    let mut command = solver("pipe-move --show");
    command.env("NO_COLOR", no_color);
    assert_eq!(at_a_terminal(command, ROOM).contains('\x1b'), is_coloured);
    assert!(!solve("pipe-move --show", ROOM).stdout.contains('\x1b'));
}
