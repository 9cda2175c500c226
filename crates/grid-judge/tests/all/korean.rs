//! Reports and statements in Korean.

use rstest::rstest;
use textwrap::core::display_width;

use crate::support::{grid_judge, judge, kinds_of, run};

#[test]
#[ignore = "slow"]
fn a_report_is_korean_and_wrapped_by_display_width() {
    let Some(finished) = judge("pipe.c", &[("if (way != 2) ", "")], &["--locale", "ko"]) else {
        return;
    };
    finished.expect(1, &["반례", "의심되는 실수(right-angle-turn)", "# 벽", "틀렸습니다 (WA)"]);
    let mut prose = finished.stdout.lines().filter(|line| !line.starts_with("다시 실행"));
    assert!(prose.all(|line| display_width(line) <= 88), "{}", finished.stdout);
}

#[cfg(target_os = "linux")]
#[test]
fn the_systems_locale_decides_unless_the_flag_does() {
    let words = ["1600", "--cmd", "exit 3"];
    run(grid_judge().args(words).env("LC_ALL", "ko_KR.UTF-8")).expect(1, &["런타임 에러"]);
    run(grid_judge().args(words).args(["--locale", "en"]).env("LC_ALL", "ko_KR.UTF-8"))
        .expect(1, &["Runtime error"]);
    run(grid_judge()
        .args(["1600", "tests/solutions/pipe.c", "--locale", "ko"])
        .env("PATH", "")
        .env_remove("CC"))
    .expect(2, &["설치 방법"]);
}

#[test]
fn only_the_messages_of_json_change() {
    let [english, korean] = ["en", "ko"].map(|it| {
        run(grid_judge().args(["1600", "--cmd", "echo 1 2", "--json", "--locale", it])).json()
    });
    assert_eq!(kinds_of(&english), kinds_of(&korean));
    assert!(korean["findings"].to_string().contains("디버그 출력"));
}

#[rstest]
#[case(&["about"], &["17069", "Counting Routes (도로의 개수)", "0.5 s"])]
#[case(&["about", "17069", "--hints"], &["3 ≤ N ≤ 32", "Sample output 5\n4345413252", "32-bit-count"])]
#[case(&["about", "road-count", "--hints", "--locale", "ko"], &["도로의 개수", "예제 출력 1\n252", "16 MB", "repeated-road"])]
#[case(&["--locale", "ko", "about", "1600", "--hints"], &["말이 되고픈 원숭이", "0 ≤ K ≤ 30", "방문 배열"])]
fn about_gives_the_statement(#[case] words: &[&str], #[case] said: &[&str]) {
    run(grid_judge().args(words)).expect(0, said);
}

#[rstest]
#[case(&["--help"], 0)]
#[case(&["about", "--help"], 0)]
#[case(&["gen", "-h"], 0)]
#[case(&["export", "--help"], 0)]
#[case(&["gen", "1600", "--list"], 0)]
#[case(&["1600", "a.py", "--seed", "x"], 2)]
#[case(&["--no-such-flag"], 2)]
fn every_line_that_says_something_is_korean(#[case] words: &[&str], #[case] status: i32) {
    let finished = run(grid_judge().args(words).args(["--locale", "ko"]));
    finished.expect(status, &[]);

    let said = finished.stdout + &finished.stderr;
    let is_korean = |line: &str| line.contains(|c| ('가'..='힣').contains(&c));
    let is_usage = |line: &str| line.contains("grid-judge");
    assert!(
        said.lines().all(|line| line.is_empty() || is_korean(line) || is_usage(line)),
        "{said}"
    );
    assert!(!said.contains("default") && !said.contains("Print"), "{said}");
}
