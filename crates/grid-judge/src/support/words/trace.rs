//! The words of a trace.

use super::Text;

pub const NEVER_RAN: Text = Text::new("never ran", "실행된 적 없음");
pub const NOT_YET: Text = Text::new("not yet run", "아직 실행 안 됨");
pub const NEVER_TRUE: Text = Text::new("never true", "참인 적 없음");
pub const SO_FAR: Text = Text::new(
    "This is the trace so far: it ends before the program did.",
    "프로그램이 끝나기 전, 중간까지만 추적한 결과입니다.",
);
pub const NO_VALUES: Text = Text::new(
    "The values could not be traced, so there are only counts.",
    "값은 추적하지 못해 실행 횟수만 보여 줍니다.",
);
pub const OUTPUT_IS_UNPLACED: Text = Text::new(
    "For some of the output, the trace cannot tell which line printed it.",
    "출력 중 일부는 어느 줄에서 나왔는지 알아내지 못했습니다.",
);
pub const NOTHING_TO_TRACE: Text = Text::new(
    "No run failed, so there is no trace. With --input FILE, --trace shows any input.",
    "실패한 실행이 없어 추적하지 않았습니다. --input FILE과 함께 쓰면 어떤 입력이든 추적합니다.",
);
pub const UNSUPPORTED: Text = Text::new(
    "It could not be traced: --trace works only on source files in Python, Java, C++ and C.",
    "추적하지 못했습니다. --trace는 Python, Java, C++, C 소스 파일에만 쓸 수 있습니다.",
);
pub const FAILED: Text = Text::new(
    "It could not be traced: a copy that records each line did not build, or recorded nothing.",
    "추적하지 못했습니다. 줄마다 기록을 남기는 복사본이 빌드되지 않았거나 아무것도 기록하지 못했습니다.",
);
pub const DIFFERS: Text = Text::new(
    "It could not be traced: a copy that records each line did not give the same result as your \
     program. That can happen if a program reads uninitialised memory, or depends on time or chance.",
    "추적하지 못했습니다. 줄마다 기록을 남기는 복사본의 결과가 원래 프로그램과 달랐습니다. 초기화하지 \
     않은 메모리를 읽거나, 시간 또는 난수에 따라 결과가 달라지는 프로그램에서 생길 수 있는 일입니다.",
);

sentences! { Text:
    title() { "What each line did on this input:", "이 입력에서 각 줄이 한 일:" }
    title_with_name(name) { "What each line did on {name}:", "{name}에서 각 줄이 한 일:" }
    times_true(times) { "true {times}×", "참 {times}번" }
    printed(text) { "printed {text}", "출력 {text}" }
    right_answer(answer) { "the right answer is {answer}", "정답은 {answer}" }
    first_wrong_word(wrong, right) { "{wrong} should be {right}", "{wrong} 자리의 정답은 {right}" }
}
