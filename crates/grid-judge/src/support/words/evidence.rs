//! The sentences about the cases and answers that a verdict rests on.

use super::Text;

pub const SEARCH_WAS_CUT: Text = Text::new(
    "The search among small inputs ended early, since its runs had used up its time. --cases N gives it more.",
    "작은 입력 탐색에 쓸 시간이 다 되어 탐색을 일찍 끝냈습니다. --cases N을 늘리면 시간도 늘어납니다.",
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

pub const DID_NOT_END_WELL: Text =
    Text::new("It then crashed, or passed a limit.", "그 뒤에 오류로 끝났거나 제한을 넘었습니다.");

pub const BRIEF_INTERRUPTED: Text = Text::new("an experiment stopped early", "추가 검사가 중단됨");
pub const BRIEF_REMARK: Text =
    Text::new("see the notes on its problem", "문제에 대한 참고 사항 있음");
pub const BRIEF_LONE_REFERENCE: Text =
    Text::new("one unconfirmed reference", "확인되지 않은 정답 코드 하나");

sentences! { Text:
    basis(stored, generated, derived, provenances) {
        "Cases: {stored} stored, {generated} generated, and {derived} derived by the judge. Answers: {provenances}.",
        "케이스: 저장된 것 {stored}개, 생성한 것 {generated}개, 채점기가 만든 것 {derived}개. 정답의 근거: {provenances}."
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
    reference_gives_no_answer(failure) {
        "The reference gives no answer to an input: {failure}.",
        "정답 코드가 답을 내지 못하는 입력이 있습니다: {failure}."
    }
    answer_is_in_doubt(fault) { "The answer to an input is in doubt: {fault}.", "정답이 확실하지 않은 입력이 있습니다: {fault}." }
    differs_from_the_majority(votes, voters, files) {
        "It differs from {votes} of the {voters} independent programs ({files}), but they may share a mistake.",
        "서로 독립적인 프로그램 {voters}개 중 {votes}개와 결과가 다릅니다. 다만 그 프로그램들이 모두 같은 실수를 했을 수도 있습니다. 해당 파일: {files}."
    }
    no_answer_stands(votes, voters) {
        "The solutions do not agree on an input: at most {votes} of the {voters} independent programs print the same. \
         An answer needs three, and three times as many as the rest.",
        "풀이들의 결과가 엇갈리는 입력이 있습니다. 독립적인 프로그램 {voters}개 중 같은 답을 낸 것은 많아야 {votes}개입니다. \
         정답으로 보려면 셋 이상이면서 나머지의 세 배 이상이어야 합니다."
    }
    never_agree(reference, inputs) {
        "Your program and the problem's only reference, {reference}, agree on none of the {inputs} that were tried. \
         No stored answer confirms that reference, so either program may be the wrong one.",
        "입력 {inputs:#}개를 실행해 보았지만, 내 프로그램의 출력이 하나뿐인 정답 코드 {reference}의 출력과 한 번도 같지 않았습니다. \
         이 정답 코드를 확인해 줄 정답 파일이 없어서 어느 쪽이 틀렸는지 알 수 없습니다."
    }
    two_agree(inputs) {
        "The two independent solutions agree on {inputs} with no stored answer, and a vote needs a third.",
        "독립적인 풀이 두 개는 정답 파일이 없는 입력 {inputs:#}개에서 출력이 같습니다. 다수결에는 풀이가 하나 더 필요합니다."
    }
    no_verdict(reason, input) {
        "there is no verdict. {reason}\nWork this input out from the statement:\n{input}",
        "채점하지 않습니다. {reason}\n문제 설명을 보고 이 입력의 답을 직접 계산해 보세요:\n{input}"
    }
    reference_prints(output) { "The reference prints:\n{output}", "정답 코드의 출력:\n{output}" }
    others_print(output) { "Other solutions print:\n{output}", "다른 풀이의 출력:\n{output}" }
    yours_prints(output) { "Your program prints:\n{output}", "내 출력:\n{output}" }
    was_interrupted(cause) {
        "The verdict stands, but an experiment after it stopped with this error: {cause}",
        "채점 결과는 그대로이지만, 그 뒤의 추가 검사가 다음 오류로 중단되었습니다: {cause}"
    }
    brief_dropped(count) { "{count} dropped", "{count}개 뺌" }
    brief_left_out(count) { "{count} left out as slow", "느려서 {count}개 생략" }
    of_problem(id, note) { "{id}: {note}", "{id}번 문제: {note}" }
}
