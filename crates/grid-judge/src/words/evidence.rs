//! What is said of a verdict's grounds.

use super::Text;

pub const SEARCH_WAS_CUT: Text = Text::new(
    "The search among small inputs ended early, since it is slow on them.",
    "작은 입력에서도 실행이 느려서, 작은 입력 탐색을 일찍 끝냈습니다.",
);
pub const INVALID: Text = Text::new("that the validator refuses", "검증기가 거부한");
pub const DISPUTED: Text = Text::new("whose right answer is in dispute", "정답이 엇갈리는");
pub const UNANSWERED: Text = Text::new("that nothing answers", "정답을 구하지 못한");
pub const DOUBTED: Text = Text::new(
    "that it failed, since the right answer is in doubt",
    "틀렸지만 정답이 확실하지 않은",
);

pub const BY_SOLVER: Text = Text::new("our own solver", "내장 솔버");
pub const BY_STORED: Text = Text::new("stored answers", "저장된 정답 파일");
pub const BY_USER: Text = Text::new("your own answers", "직접 적은 정답");
pub const BY_AGREEMENT: Text =
    Text::new("several programs that agree", "출력이 같은 여러 프로그램");
pub const BY_ONE_REFERENCE: Text = Text::new("one reference", "정답 코드 하나");
pub const BY_MAJORITY: Text = Text::new("a majority of the solutions", "풀이들의 다수결");

pub const BRIEF_REMARK: Text =
    Text::new("see the notes on its problem", "문제에 대한 참고 사항 있음");
pub const BRIEF_LONE_REFERENCE: Text =
    Text::new("one unconfirmed reference", "확인되지 않은 정답 코드 하나");

sentences! { Text:
    basis(stored, generated, derived, vouchers) {
        "Cases: {stored} stored, {generated} generated, and {derived} derived by the judge. Answers: {vouchers}.",
        "케이스: 저장된 것 {stored}개, 생성한 것 {generated}개, 채점기가 만든 것 {derived}개. 정답의 근거: {vouchers}."
    }
    dropped(inputs, kind, name, reason) {
        "Dropped {inputs} {kind}. The first is {name}: {reason}",
        "{kind} 입력 {inputs:#}개는 채점에서 뺐습니다. 첫 번째는 {name} 입력입니다: {reason}"
    }
    unvalidated(name, reason) {
        "The validator did not take {name}, which was run all the same: {reason}",
        "{name} 입력은 검증기를 통과하지 못했지만 그대로 실행했습니다: {reason}"
    }
    left_out_as_slow(cases) {
        "Left out {cases}, since it is slow on others like them. With --cases N, all are run.",
        "비슷한 케이스에서 실행이 느려서 케이스 {cases:#}개는 실행하지 않았습니다. --cases N을 붙이면 모두 실행합니다."
    }
    only_one_reference(name) {
        "The right answer is what {name} printed, and no second reference has checked it. If it seems \
         wrong, work it out from the statement.",
        "위의 정답은 {name} 프로그램의 출력이며, 다른 정답 코드로 확인하지는 못했습니다. 이상해 보이면 문제 설명을 \
         보고 직접 계산해 보세요."
    }
    own_answer_differs(name, own, other) {
        "Your own answer to {name} was used, and it is `{own}`. The problem's reference gives `{other}`.",
        "{name} 입력에는 직접 적은 정답 `{own}` 값을 썼습니다. 문제의 정답 코드는 `{other}` 값을 출력합니다."
    }
    brief_dropped(count) { "{count} dropped", "{count}개 뺌" }
    brief_left_out(count) { "{count} left out as slow", "느려서 {count}개 생략" }
    of_problem(id, note) { "{id}: {note}", "{id}번 문제: {note}" }
}
