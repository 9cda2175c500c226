//! What is said about a problem's own programs.

use crate::support::words::{Text, sentences};

pub const ONLY_STORED_ANSWERS: Text = Text::new(
    "This problem has no reference solution, so only its stored answers were used.",
    "이 문제에는 정답 코드가 없어서, 저장된 정답 파일로만 채점했습니다.",
);
pub const NO_SOUND_REFERENCE: Text = Text::new(
    "No reference solution of this problem can be used, so only its stored answers were.",
    "쓸 수 있는 정답 코드가 없어서, 저장된 정답 파일로만 채점했습니다.",
);
pub const NO_GENERATOR: Text = Text::new(
    "This problem has no generator; --generator gives one.",
    "이 문제에는 생성기가 없습니다. --generator로 지정할 수 있습니다.",
);
pub const NO_EXAMPLE: Text = Text::new(
    "none of the authors' inputs could be traced through the validator",
    "검증기가 출제자의 입력을 읽는 과정을 하나도 추적하지 못했습니다",
);
pub const TIMES_AT_SMALLER_SIZES: Text = Text::new(
    "These are its times on smaller inputs that were made in the same way:",
    "같은 방법으로 만든 더 작은 입력에서의 실행 시간은 다음과 같습니다:",
);
pub const TIME_GROWS: Text = Text::new(
    "Its time grows with the size of the input:",
    "입력이 커질수록 실행 시간이 늘어납니다:",
);

/// What to call a size in a report, given the validator's `name` for it. The length of a string has
/// no name.
pub fn name_of(name: Option<&str>) -> Text {
    match name {
        None => Text::new("the length of a string", "문자열의 길이"),
        Some("") => Text::new("a size", "크기"),
        Some(name) => Text::plain(name.to_owned()),
    }
}

sentences! { Text:
    no_reference(id) {
        "the problem `{id}` has no reference solution and no stored answers; give a reference with --reference, \
         or judge three or more independent solutions together",
        "`{id}` 문제에는 정답 코드도, 저장된 정답 파일도 없습니다. --reference로 정답 코드를 지정하거나, 독립적인 \
         풀이를 세 개 이상 함께 채점하세요"
    }
    no_checker(id) {
        "the problem `{id}` is a special judge, with more than one right output, and has no checker; \
         give one with --checker, or --tolerance if its output is a fraction",
        "`{id}` 문제는 정답이 여러 가지인 스페셜 저지인데 체커가 없습니다. --checker로 지정하거나, 실수를 출력하는 \
         문제라면 --tolerance를 쓰세요"
    }

    // Failures.
    does_not_build(name, cause) { "{name} does not build: {cause}", "{name} 파일이 컴파일되지 않습니다: {cause}" }
    needs_boost(name) {
        "this problem's {name} needs the C++ library Boost, which the compiler cannot find. Install it, as \
         with `sudo apt install libboost-dev` or `brew install boost`",
        "이 문제의 {name} 파일에는 C++ 라이브러리 Boost가 필요한데, 컴파일러가 찾지 못했습니다. \
         `sudo apt install libboost-dev`나 `brew install boost`로 설치하세요"
    }
    exited(name, status, said) {
        "{name} ended with exit status {status}{said}",
        "{name} 프로그램이 종료 코드 {status}번으로 끝났습니다{said}"
    }
    was_denied(failure) {
        "{failure} (the judge confines it: no file outside its own folder, no socket, no multiprocessing)",
        "{failure} (채점기가 격리해서 실행하므로 자기 폴더 밖의 파일, 소켓, multiprocessing을 쓸 수 없습니다)"
    }
    crashed(name, signal, said) {
        "{name} crashed with {signal}{said}",
        "{name} 프로그램이 {signal} 오류로 끝났습니다{said}"
    }
    did_not_finish(name) {
        "{name} did not finish within its time limit",
        "{name} 프로그램이 제한 시간 안에 끝나지 않았습니다"
    }
    out_of_memory(name) { "{name} passed its memory limit", "{name} 프로그램이 메모리 제한을 넘었습니다" }
    too_much_output(name, kilobytes) {
        "{name} printed more than {kilobytes} KB",
        "{name} 프로그램이 {kilobytes} KB 넘게 출력했습니다"
    }
    prints_nothing(name) { "the generator {name} prints nothing", "생성기 {name} 프로그램이 아무것도 출력하지 않습니다" }

    // Remarks.
    reference_is_not_used(fault) {
        "A reference was not used, since {fault}",
        "정답 코드 하나를 쓰지 않았습니다. 이유: {fault}"
    }
    is_not_repeatable(name) {
        "The generator {name} prints another input each time for the same seed, so --seed does not repeat this run.",
        "생성기 {name} 프로그램은 시드가 같아도 매번 다른 입력을 출력하므로, --seed로 이 실행을 되풀이할 수 없습니다."
    }
    ignores_the_seed(name, seeds) {
        "The generator {name} printed the same input for {seeds} seeds, so it may ignore its seed, which is its one argument.",
        "생성기 {name} 프로그램이 시드 {seeds}개에 모두 같은 입력을 출력했습니다. 인자로 받는 시드를 쓰지 않는 것 같습니다."
    }
}
