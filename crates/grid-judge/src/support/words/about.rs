//! The headings and the fixed sentences of the `about` command.

use super::Text;

pub const INPUT: Text = Text::new("Input", "입력");
pub const OUTPUT: Text = Text::new("Output", "출력");
pub const LIMITS: Text = Text::new("Limits", "제한");
pub const MISTAKES: Text = Text::new("Known mistakes", "자주 하는 실수");
pub const HEADINGS: [Text; 4] = [
    Text::new("problem", "문제"),
    Text::new("title", "제목"),
    Text::new("time", "시간"),
    Text::new("memory", "메모리"),
];
pub const EXTRA_TIME: Text = Text::new(
    "Slower languages get more time and memory.",
    "느린 언어에는 추가 시간과 메모리를 줍니다.",
);
pub const NO_EXTRAS: Text =
    Text::new("Every language has these limits.", "모든 언어에 같은 제한을 적용합니다.");
pub const NO_EXTRA_TIME: Text = Text::new(
    "No language gets more time, but some get more memory.",
    "어느 언어에도 추가 시간은 없고, 일부 언어에 추가 메모리만 줍니다.",
);

sentences! { Text:
    resources(seconds, megabytes) {
        "Time: {seconds} s. Memory: {megabytes} MB.",
        "시간 제한은 {seconds}초, 메모리 제한은 {megabytes} MB입니다."
    }
    largest_answer(most) { "The answer is at most {most}.", "답은 {most} 이하입니다." }
    sample_input(number) { "Sample input {number}", "예제 입력 {number}" }
    sample_output(number) { "Sample output {number}", "예제 출력 {number}" }
    library_has(problems, command) {
        "The library has {problems}. `{command} about WORD` searches their titles.",
        "문제 모음에는 문제가 {problems:#}개 있습니다. `{command} about 검색어`로 제목을 찾을 수 있습니다."
    }
    cannot_be_judged(cause) { "It cannot be judged: {cause}.", "채점할 수 없습니다: {cause}." }
    more(command) {
        "`{command} about PROBLEM` gives the statement of one.",
        "`{command} about 문제번호`로 문제 설명을 볼 수 있습니다."
    }
}
