//! Why an input has no answer, or a program cannot be relied on.

use crate::support::words::{Text, sentences};

pub const DIFFERS: Text = Text::new("the output differs from the answer", "출력이 정답과 다릅니다");
pub const NOT_A_NUMBER: Text = Text::new(
    "the output has NaN or infinity, where the answer has a number",
    "정답에는 수가 있는 자리에 NaN이나 무한대를 출력했습니다",
);
pub const PAST_A_DOUBLE: Text = Text::new(
    "its answer has more digits than a double holds, which the statement is unlikely to ask for",
    "정답의 자릿수가 double로 나타낼 수 있는 범위를 넘는데, 문제가 그것까지 요구했을 가능성은 낮습니다",
);
pub const NO_REFERENCE: Text = Text::new(
    "there is no reference solution to answer it; give one with --reference",
    "답을 구할 정답 코드가 없습니다. --reference로 지정하세요",
);
pub const A_REFERENCE_CRASHED: Text =
    Text::new("a reference crashed on it", "정답 코드 하나가 이 입력에서 오류로 끝났습니다");
pub const NO_SOLUTION_ANSWERS: Text = Text::new(
    "none of the solutions answers it within half of its time",
    "제한 시간의 절반 안에 답을 내는 풀이가 없습니다",
);

sentences! { Text:
    two_answers(one, other) {
        "{one} and {other} are the same input, with different answers",
        "{one} 파일과 {other} 파일은 같은 입력인데 정답이 다릅니다"
    }
    another_was_used(fault) {
        "Another reference was used on some inputs, since {fault}",
        "일부 입력에는 다른 정답 코드를 썼습니다. 이유: {fault}"
    }
    on_input(fault, name) { "{fault} (on {name})", "{fault} (입력: {name})" }
    disagrees(program, name) {
        "{program} disagrees with the stored answer to {name}",
        "{program}의 출력이 {name} 입력의 저장된 정답과 다릅니다"
    }
    references_disagree(one, other) {
        "the references disagree on it: {one} against {other}",
        "정답 코드끼리 출력이 다릅니다: {one} 대 {other}"
    }
    not_quick(program) {
        "{program} does not answer it within half of its time and all of its memory",
        "{program} 프로그램이 제한 시간의 절반과 제한 메모리 안에 풀지 못합니다"
    }
    not_clean(fault) {
        "the reference does not run clean under the sanitizers on it: {fault}",
        "정답 코드가 이 입력에서 새니타이저 검사를 통과하지 못합니다: {fault}"
    }
    changes_under_the_sanitizers(program) {
        "the reference {program} does not run clean under the sanitizers on it: its answer changes",
        "정답 코드 {program} 프로그램을 새니타이저로 실행하면 이 입력의 답이 달라집니다"
    }
    cannot_be_sanitized(program) {
        "the reference {program} was not written for an input like it, and there are no sanitizers here to check it",
        "정답 코드 {program} 프로그램이 이런 입력에서도 맞는지 확인할 새니타이저가 이 컴퓨터에 없습니다"
    }
    rejects_the_answer(name, fault) {
        "the checker rejects the right answer itself (on {name}): {fault}",
        "체커가 정답 자체를 받아들이지 않습니다. 입력은 {name}입니다: {fault}"
    }
    checker_takes_nonsense(program, output, said) {
        "the checker {program} accepts nonsense: it took `{output}` for the right output on each input that was tried. {said}",
        "체커 {program} 프로그램이 엉뚱한 출력도 받아들입니다. 넣어 본 모든 입력에서 `{output}` 출력을 정답으로 판정했습니다. {said}"
    }
    neither_42_nor_43(program) {
        "{program} ended with exit status 0, where 42 accepts and 43 rejects",
        "{program} 프로그램이 종료 코드 0번으로 끝났습니다. 정답은 42, 오답은 43이어야 합니다"
    }
    validator_takes_nonsense(program) {
        "the validator {program} accepts nonsense: an empty input, words, and huge numbers alike",
        "검증기 {program} 프로그램이 빈 입력, 아무 글자, 터무니없이 큰 수까지 모두 받아들입니다"
    }
    all_differ_from_the_reference(families, name) {
        "{families} independent solutions all differ from the only reference, {name}, and no stored answer confirms it.",
        "정답 코드는 {name} 하나뿐인데, 독립적인 풀이 {families}개가 모두 이와 다른 답을 냅니다. 이 정답 코드를 확인해 줄 정답 파일도 없습니다."
    }
}
