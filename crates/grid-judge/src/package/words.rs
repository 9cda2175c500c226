//! What is said about a problem's own files.

use crate::words::{Text, sentences};

pub const ONLY_STORED_ANSWERS: Text = Text::new(
    "This problem has no reference solution, so only its stored answers were used.",
    "이 문제에는 정답 코드가 없어서, 저장된 정답 파일로만 채점했습니다.",
);

pub const TIMES_AT_SMALLER_SIZES: Text = Text::new(
    "These are its times on smaller inputs that were made in the same way:",
    "같은 방법으로 만든 더 작은 입력에서의 실행 시간은 다음과 같습니다:",
);

/// What to call a size, given the validator's `name` for it.
pub fn name_of(name: &str, is_length: bool) -> Text {
    match name {
        "" if is_length => Text::new("the length of a string", "문자열의 길이"),
        "" => Text::new("a size", "크기"),
        _ => Text::with(|_| name.to_owned()),
    }
}

sentences! { crate::Error:
    no_library(path, cause) {
        "cannot open the library {path}: {cause}",
        "문제 모음 {path} 폴더를 열 수 없습니다: {cause}"
    }
    broken_yaml(path, line, cause) {
        "{path}, line {line}: this is not valid YAML: {cause}",
        "{path}, {line}번째 줄: YAML 형식이 잘못되었습니다: {cause}"
    }
    not_a_mapping(path) {
        "{path}, line 1: expected lines of `key: value`",
        "{path}, 1번째 줄: `키: 값` 형식의 줄이 있어야 합니다"
    }
    bad_limit(path, line, key) {
        "{path}, line {line}: `{key}` must be a positive number, with no unit",
        "{path}, {line}번째 줄: `{key}` 값은 단위 없는 양수여야 합니다"
    }
    bad_flag(path, line, key) {
        "{path}, line {line}: `{key}` must be true or false",
        "{path}, {line}번째 줄: `{key}` 값은 true나 false여야 합니다"
    }
    unknown_language(path) {
        "cannot tell the language of {path} from its extension",
        "{path}: 확장자로 언어를 알 수 없습니다"
    }
    broken(id, fault) {
        "the problem `{id}` is at fault, so there is no verdict: {fault}",
        "풀이가 아니라 `{id}` 문제 쪽에 이상이 있어서 채점할 수 없습니다: {fault}"
    }
    no_reference(id) {
        "the problem `{id}` has no reference solution to answer a new input; give one with --reference",
        "`{id}` 문제에는 새 입력의 답을 구할 정답 코드가 없습니다. --reference로 지정하세요"
    }
}

sentences! { Text:
    nothing_to_compare_with(id) {
        "the problem `{id}` has no reference solution and no stored answers; give a reference with --reference",
        "`{id}` 문제에는 정답 코드도, 저장된 정답 파일도 없습니다. --reference로 정답 코드를 지정하세요"
    }
    no_checker(id) {
        "the problem `{id}` is a special judge, with more than one right output, and has no checker; \
         give one with --checker",
        "`{id}` 문제는 정답이 여러 가지인 스페셜 저지인데 체커가 없습니다. --checker로 지정하세요"
    }

    // Faults.
    does_not_build(path, cause) { "{path} does not build: {cause}", "{path} 파일이 컴파일되지 않습니다: {cause}" }
    exited(path, status, said) {
        "{path} ended with exit status {status}{said}",
        "{path} 프로그램이 종료 코드 {status}번으로 끝났습니다{said}"
    }
    crashed(path, signal, said) {
        "{path} crashed with {signal}{said}",
        "{path} 프로그램이 {signal} 오류로 끝났습니다{said}"
    }
    did_not_finish(path) {
        "{path} did not finish within its time limit",
        "{path} 프로그램이 제한 시간 안에 끝나지 않았습니다"
    }
    out_of_memory(path) { "{path} passed its memory limit", "{path} 프로그램이 메모리 제한을 넘었습니다" }
    too_much_output(path, megabytes) {
        "{path} printed more than {megabytes} MB",
        "{path} 프로그램이 {megabytes} MB 넘게 출력했습니다"
    }
    on_input(fault, name) { "{fault} (on {name})", "{fault} (입력: {name})" }
    gives_another_answer(path, name) {
        "the reference {path} disagrees with the answer to {name}",
        "정답 코드 {path}의 출력이 {name} 입력의 정답과 다릅니다"
    }
    not_quick(path, name) {
        "the reference {path} does not answer {name} within half of its time and all of its memory",
        "정답 코드 {path} 프로그램이 {name} 입력을 제한 시간의 절반과 제한 메모리 안에 풀지 못합니다"
    }
    not_clean(path, name) {
        "the reference {path} does not run clean under the sanitizers on {name}, or they are missing here",
        "정답 코드 {path} 프로그램이 {name} 입력에서 새니타이저 검사를 통과하지 못했거나, 이 컴퓨터에 새니타이저가 없습니다"
    }
    rejects_the_answer(path, name) {
        "the checker {path} rejects the right answer itself (on {name})",
        "체커 {path} 프로그램이 정답 자체를 오답으로 판정합니다 (입력: {name})"
    }

    // Notes.
    passed_over(fault) {
        "Another reference was used, since {fault}",
        "다른 정답 코드를 썼습니다. 이유: {fault}"
    }
    only_one_reference(path) {
        "The right answer is what {path} printed, and no second reference has checked it. If it seems \
         wrong, work it out from the statement.",
        "위의 정답은 {path} 프로그램의 출력이며, 다른 정답 코드로 확인하지는 못했습니다. 이상해 보이면 문제 설명을 \
         보고 직접 계산해 보세요."
    }
    not_validated(fault) {
        "The inputs were not checked by the validator, since {fault}",
        "입력을 검증기로 검사하지 못했습니다. 이유: {fault}"
    }
    dropped_invalid(name, cause) {
        "The input {name} was dropped, since the validator refuses it: {cause}",
        "{name} 입력은 검증기가 거부해서 뺐습니다: {cause}"
    }
    dropped_generated(path, cause) {
        "Inputs from {path} that the validator refuses were dropped. Of one it says: {cause}",
        "{path} 생성기의 입력 중 검증기가 거부한 것은 뺐습니다. 그중 하나의 이유: {cause}"
    }
}
