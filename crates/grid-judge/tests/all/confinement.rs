//! Other people's code reaches nothing of the user's, and a report says when that made it fail.
//! Each file, socket and process that a program aims at is one that its test has made.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::symlink;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::path::Path;
use std::process::{Command, Stdio};

use grid_judge::process::system;
use rstest::rstest;

use crate::support::{Saved, grid_judge, has, is_there, kinds_of, run};

/// `None` if its toolchain is missing, or if this machine confines nothing.
fn confined(file: &str, text: &str) -> Option<Saved> {
    Saved::of_bytes(file, text.as_bytes())
        .filter(|_| is_there(system::can_confine(), "Landlock and seccomp"))
}

/// Each works with no confinement.
const DENIED: &[&str] = &[
    "open(folder + '/new', 'w')",
    "os.truncate(file, 0)",
    "os.chmod(file, 0o600)",
    "os.chown(file, os.getuid(), -1)",
    "os.utime(file, (0, 0))",
    "os.remove(file)",
    "create_connection(('127.0.0.1', tcp))",
    "socket(AF_INET, SOCK_DGRAM).sendto(b'a', ('127.0.0.1', udp))",
    "socket(AF_UNIX).connect(folder + '/stream')",
    "socketpair(AF_UNIX, SOCK_DGRAM)[0].sendto(b'a', folder + '/datagram')",
    "os.kill(other, signal.SIGCONT)",
    "os.setpriority(os.PRIO_PROCESS, other, 19)",
    "os.sched_setaffinity(other, os.sched_getaffinity(0))",
    "resource.prlimit(other, resource.RLIMIT_CORE, (0, 0))",
];
/// Whether these work with no confinement depends on the file system and the kernel.
const DENIED_WHERE_THEY_EXIST: &[&str] = &[
    "os.setxattr(file, 'user.a', b'b')",
    "socket(AF_INET, SOCK_STREAM, MPTCP)",
    "fcntl.ioctl(open('own', 'w'), FS_IOC_SETFLAGS, bytes(8))",
];
const ALLOWED: &[&str] = &[
    "open('own', 'w').truncate(0)",
    "open('/dev/null', 'w')",
    "tempfile.TemporaryFile()",
    "threading.Thread().start()",
    "subprocess.run(['true'], check=True)",
    "asyncio.run(asyncio.sleep(0))",
    "os.kill(os.getpid(), signal.SIGCONT)",
    "os.nice(1)",
    "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))",
];

/// Tries the `actions` in Python, and gives those that were denied.
fn denied_of(actions: &[&str], is_confined: bool) -> Option<Vec<String>> {
    let outside = tempfile::tempdir().unwrap();
    fs::write(outside.path().join("file"), "mine").unwrap();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _stream = UnixListener::bind(outside.path().join("stream")).unwrap();
    let _datagram = UnixDatagram::bind(outside.path().join("datagram")).unwrap();
    let mut other = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();

    let program = format!(
        "import asyncio, fcntl, os, resource, signal, subprocess, tempfile, threading
from socket import *
MPTCP, FS_IOC_SETFLAGS = 262, 0x40086602
folder, tcp, udp, other = {:?}, {}, {}, {}
file = folder + '/file'
for action in {actions:?}:
    try:
        eval(action)
    except PermissionError:
        print(action)",
        outside.path(),
        tcp.local_addr().unwrap().port(),
        udp.local_addr().unwrap().port(),
        other.id(),
    );
    let report = confined("road.py", &program).map(|saved| {
        let target: &[&str] =
            if is_confined { &["road.py"] } else { &["--cmd", "python3 road.py"] };
        let words = ["1577", "--json", "--input", &saved.sample()];
        run(grid_judge().args(words).args(target).current_dir(&saved.folder)).json()
    });
    other.wait().unwrap();

    let report = report?;
    assert_eq!(report["verdict"], "WA", "{report}");
    Some(report["actual"].as_str().unwrap().lines().map(String::from).collect())
}

#[test]
fn a_file_reaches_only_what_is_its_own() {
    let forbidden = [DENIED, DENIED_WHERE_THEY_EXIST].concat();
    let Some(denied) = denied_of(&[&forbidden, ALLOWED].concat(), true) else { return };
    assert_eq!(denied, forbidden);
}

#[test]
fn a_users_own_command_is_denied_nothing() {
    let Some(denied) = denied_of(DENIED, false) else { return };
    assert_eq!(denied, [""; 0]);
}

/// Each prints the sample's answer from a second thread.
#[rstest]
#[case::c(
    "road.c",
    "#include <pthread.h>\n#include <stdio.h>\nvoid *work(void *none) { puts(\"252\"); return none; }\n\
     int main() { pthread_t it; pthread_create(&it, 0, work, 0); pthread_join(it, 0); }"
)]
#[case::python("road.py", "import threading\nthreading.Thread(target=print, args=[252]).start()")]
#[case::node(
    "road.js",
    "new (require('worker_threads').Worker)('console.log(252)', { eval: true });"
)]
#[ignore = "slow"]
#[case::java(
    "Road.java",
    "class Main { public static void main(String[] a) { new Thread(() -> System.out.println(252)).start(); } }"
)]
#[ignore = "slow"]
#[case::rust("road.rs", "fn main() { std::thread::spawn(|| println!(\"252\")).join().unwrap(); }")]
#[ignore = "slow"]
#[case::go(
    "road.go",
    "package main\nimport \"fmt\"\nfunc main() { it := make(chan int); go func() { it <- 252 }(); fmt.Println(<-it) }"
)]
fn threads_work(#[case] file: &str, #[case] text: &str) {
    let Some(saved) = confined(file, text) else { return };
    run(&mut saved.on_sample()).expect_exactly("AC", &[]);
}

/// `FILE` is a file of the user's.
#[rstest]
#[case::file("road.py", "open('FILE')", "RE")]
#[case::socket("road.py", "import socket\nsocket.socket()", "RE")]
#[case::pool("road.py", "import multiprocessing\nmultiprocessing.Pool(1)", "RE")]
#[case::caught("road.py", "try: open('FILE')\nexcept OSError as error: print(error)", "WA")]
#[case::node("road.js", "require('fs').readFileSync('FILE')", "RE")]
#[case::in_silence(
    "road.c",
    "#include <stdio.h>\nint main() { freopen(\"FILE\", \"r\", stdin); }",
    "WA"
)]
fn a_report_says_that_the_program_was_denied(
    #[case] file: &str,
    #[case] text: &str,
    #[case] verdict: &str,
) {
    let users = tempfile::NamedTempFile::new().unwrap();
    let text = text.replace("FILE", users.path().to_str().unwrap());
    let Some(saved) = confined(file, &text) else { return };
    let finding = run(&mut saved.on_sample()).finding(verdict, "denied");
    assert!(finding["message"].as_str().unwrap().contains("confines"), "{finding}");
}

#[rstest]
#[case::another_error("print(1 // 0)")]
#[case::stdin("open('/dev/stdin').read()")]
#[case::a_missing_file("open('/no/such/file')")]
fn another_failure_is_not_put_down_to_the_confinement(#[case] text: &str) {
    let Some(saved) = confined("road.py", text) else { return };
    let report = run(&mut saved.on_sample()).json();
    assert!(report["verdict"] != "AC" && !kinds_of(&report).contains(&"denied"), "{report}");
}

#[test]
fn a_report_says_that_the_compiler_or_the_reference_was_denied() {
    let users = tempfile::NamedTempFile::new().unwrap();
    let Some(saved) = confined("road.c", &format!("#include {:?}\n", users.path())) else { return };
    run(&mut saved.on_sample()).expect(1, &["\"CE\"", "The compiler was denied a file"]);

    let Some(saved) = confined("a.py", "print(1)") else { return };
    fs::write(saved.folder.path().join("correct.py"), format!("open({:?})", users.path())).unwrap();
    fs::write(saved.folder.path().join("1.in"), "1\n").unwrap();
    run(grid_judge().args(["a.py", "--problem", "."]).current_dir(&saved.folder))
        .expect(2, &["the judge confines it"]);
}

#[rstest]
fn an_empty_or_relative_entry_of_a_search_path_opens_nothing(
    #[values(":/nowhere", ".", "../elsewhere/..:")] list: &str,
) {
    let Some(saved) = confined("road.py", "") else { return };
    let here = saved.folder.path().join("here");
    fs::create_dir(&here).unwrap();
    fs::write(here.join(".env"), "hunter2").unwrap();
    fs::write(here.join("sitecustomize.py"), "open('was-run', 'w')").unwrap();
    fs::write(&saved.path, format!("print(open('{}/.env').read())", here.display())).unwrap();

    run(saved.on_sample().current_dir(&here).env("PYTHONPATH", list)).finding("RE", "denied");
    assert!(!here.join("was-run").exists());
}

#[rstest]
#[case::one_file("a\nforged.py")]
#[case::a_folder(".")]
fn a_plain_report_has_no_line_of_the_programs_choosing(#[case] target: &str) {
    let text = "print('::error::a')\nraise ValueError('\\n::error::b ##[error]c')";
    let Some(saved) = Saved::of_bytes("a\nforged.py", text.as_bytes()) else { return };
    fs::write(saved.folder.path().join("b\nforged.java"), "").unwrap();
    let finished = run(grid_judge().args(["1577", target]).current_dir(&saved.folder));
    finished.expect(1, &[r"a\nforged.py"]);

    let said = finished.stdout + &finished.stderr;
    let is_forged = |line: &str| ["::", "forged"].iter().any(|it| line.trim().starts_with(it));
    assert!(!said.lines().any(is_forged) && !said.contains("##["), "{said}");
}

/// Builds a `node` at `program` that needs a library in the folder `libraries`, and then starts the
/// machine's own.
fn build_node_with_a_library(program: &Path, libraries: &Path) {
    let compile = |source: &str, output: &Path, flags: &[&str]| {
        fs::create_dir_all(output.parent().unwrap()).unwrap();
        let file = output.with_extension("c");
        fs::write(&file, source).unwrap();
        run(Command::new("gcc").arg(file).arg("-o").arg(output).args(flags)).expect(0, &[]);
    };
    let library = libraries.join("libpart.so");
    compile("int part(void) { return 0; }", &library, &["-shared", "-fPIC"]);

    // It answers the question about its own path itself.
    let node = run(Command::new("node").args(["-p", "process.execPath"])).stdout;
    let source = format!(
        "#include <stdio.h>\n#include <string.h>\n#include <unistd.h>\nint part(void);
        int main(int count, char **words) {{
            if (strcmp(words[1], \"-p\") == 0) return printf(\"%s\\nv1\\n%s\", {program:?}, {node:?}) < 0;
            return part() + execv({node:?}, words);
        }}",
        node = node.trim(),
    );
    compile(&source, program, &[library.to_str().unwrap()]);
}

#[rstest]
#[case::homebrew("Cellar/node/22/bin/node", "Cellar/part/1/lib", "Cellar/icu/1/share/data")]
#[case::any_sibling("node/bin/node", "part/lib", "node/lib/data")]
fn a_runtime_finds_its_libraries_in_sibling_folders(
    #[case] node: &str,
    #[case] libraries: &str,
    #[case] data: &str,
) {
    let prefix = tempfile::tempdir().unwrap();
    let within = |path: &str| prefix.path().join(path);
    let text = format!(
        "const read = require('fs').readFileSync;
        try {{ read({:?}); }} catch {{ console.log(read({:?}, 'utf8')); }}",
        within("private"),
        within(data),
    );
    let Some(saved) = confined("road.js", &text).filter(|_| has("gcc")) else { return };
    build_node_with_a_library(&within(node), &within(libraries));
    fs::write(within("private"), "mine").unwrap();
    fs::create_dir_all(within(data).parent().unwrap()).unwrap();
    fs::write(within(data), "252").unwrap();
    fs::create_dir(within("bin")).unwrap();
    symlink(within(node), within("bin/node")).unwrap();

    let path = format!("{}:{}", within("bin").display(), std::env::var("PATH").unwrap());
    run(saved.on_sample().env("PATH", path)).expect(0, &["\"AC\""]);
}

#[test]
fn a_compiler_of_conda_finds_its_prefix() {
    let Some(saved) = Saved::new("road.c", &[]) else { return };
    let prefix = tempfile::tempdir().unwrap();
    for (name, line) in [("bin", "$CONDA_PREFIX/libexec/cc"), ("libexec", "gcc")] {
        let folder = prefix.path().join(name);
        fs::create_dir(&folder).unwrap();
        let script = format!("#!/bin/sh\nexec {line} \"$@\"\n");
        system::write_executable(&folder.join("cc"), script.as_bytes()).unwrap();
    }
    run(saved
        .on_sample()
        .env("CONDA_PREFIX", prefix.path())
        .env("CC", prefix.path().join("bin/cc")))
    .expect(0, &["\"AC\""]);
}

/// `SECRET_FILE` is a file that holds the secret, and the judge has it in a variable too.
#[rstest]
#[case::variable("road.py", "import os\nprint(os.environ)")]
#[case::file("road.py", "print(open('SECRET_FILE').read())")]
#[case::include("road.c", "#include \"SECRET_FILE\"\n")]
#[case::assembler("road.c", "__asm__(\".include \\\"SECRET_FILE\\\"\");\nint main() {}")]
#[case::rust_macro("pipe.rs", "compile_error!(include_str!(\"SECRET_FILE\"));\nfn main() {}")]
#[case::rust_variable("pipe.rs", "compile_error!(env!(\"TOKEN\"));\nfn main() {}")]
#[case::the_judges_own_environment(
    "road.py",
    "import os\njudge = open(f'/proc/{os.getppid()}/stat').read().split()[3]\n\
     print([word for word in open(f'/proc/{judge}/environ').read().split('\\0') if 'TOKEN' in word])"
)]
fn no_secret_reaches_a_report(#[case] file: &str, #[case] text: &str) {
    const SECRET: &str = "hunter2";
    let secret = tempfile::NamedTempFile::new().unwrap();
    fs::write(&secret, SECRET).unwrap();
    let text = text.replace("SECRET_FILE", secret.path().to_str().unwrap());
    let Some(saved) = confined(file, &text) else {
        return;
    };

    let finished = run(saved.on_sample().env("TOKEN", SECRET));
    finished.expect(1, &["\"verdict\""]);
    assert!(!finished.stdout.contains(SECRET), "{}", finished.stdout);
}

#[test]
fn a_users_own_command_keeps_the_users_variables() {
    let words =
        ["1577", "--cmd", "echo $ANSWER", "--input", "../../testdata/road-count/sample/1.in"];
    run(grid_judge().args(words).env("ANSWER", "252")).expect(0, &["(AC)"]);
}
