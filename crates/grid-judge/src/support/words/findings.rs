//! What findings say. Each sentence states what runs showed, and no more.

use super::Text;

// Warnings.
pub const READS_FILE: Text = Text::new(
    "Your program reads its input from a file. The file was supplied here, but Baekjoon would not \
     supply it: there the input comes only on stdin.",
    "프로그램이 입력을 파일에서 읽습니다. 여기서는 그 파일을 만들어 주었지만, 백준에서는 입력이 표준 \
     입력으로만 주어집니다.",
);
pub const PACKAGE: Text = Text::new(
    "A real judge would refuse the `package` line. Remove it before you submit.",
    "실제 채점에서는 `package` 줄이 있으면 실행되지 않습니다. 제출하기 전에 지우세요.",
);
pub const NEW_KIND_OF_MAIN: Text = Text::new(
    "Only a very new JDK runs this `main`. A real judge needs `public static void main(String[] args)` \
     in a class named Main.",
    "이런 `main`은 최신 JDK에서만 실행됩니다. 실제 채점에서는 Main 클래스 안에 `public static void \
     main(String[] args)`가 있어야 합니다.",
);
pub const ES_MODULE: Text = Text::new(
    "This file runs only as an ES module, and a real judge runs it as a plain script. Use `require` in \
     place of `import`, and no `await` at the top level.",
    "이 파일은 ES 모듈로만 실행되는데, 실제 채점에서는 일반 스크립트로 실행합니다. `import` 대신 `require`를 \
     쓰고, 최상위에서 `await`를 쓰지 마세요.",
);
pub const PRECOMPILED_HEADER: Text = Text::new(
    "A real judge has no pch.h or stdafx.h. Remove that #include before you submit.",
    "실제 채점 환경에는 pch.h나 stdafx.h가 없습니다. 제출하기 전에 그 #include를 지우세요.",
);
pub const SECURE_FUNCTIONS: Text = Text::new(
    "A real judge has none of Visual Studio's _s functions, such as scanf_s. Use the plain ones, such \
     as scanf.",
    "실제 채점 환경에는 scanf_s 같은 Visual Studio 전용 _s 함수가 없습니다. scanf 같은 표준 함수를 쓰세요.",
);
pub const VOID_MAIN: Text = Text::new(
    "A real judge would refuse `void main`. Write `int main`.",
    "실제 채점에서는 `void main`이 컴파일되지 않습니다. `int main`으로 쓰세요.",
);
pub const ONLY_WITH_A_CAVEAT: Text = Text::new(
    "Every case without such a caveat passed.",
    "이런 입력을 뺀 나머지 케이스는 모두 맞았습니다.",
);

pub const MADE_INPUT: Text = Text::new(
    "This is none of the authors' inputs. The judge made it from the validator's \
     bounds, which may allow more than the statement does, so check it against the statement. \
     --no-grow leaves such inputs out.",
    "출제자가 만든 입력이 아니라, 채점기가 검증기의 범위를 보고 만든 입력입니다. 검증기는 문제 \
     조건보다 더 많은 것을 허용할 수 있으니 문제 설명과 비교해 보세요. --no-grow를 붙이면 이런 입력을 뺍니다.",
);
pub const IS_AN_EDGE_CASE: Text = Text::new(
    "It is an edge case that none of the authors' inputs has, such as a size of 0 or 1 or an empty board, \
     and no ordinary input was found that fails.",
    "이 입력은 크기가 0이나 1이거나 판이 비어 있는 것처럼 출제자의 입력에는 없는 극단적인 경우이며, 평범한 입력 \
     중에서는 틀리는 것을 찾지 못했습니다.",
);
pub const BRIEF_FEW_CASES: Text = Text::new("few cases", "케이스가 적음");
pub const BRIEF_TIE: Text = Text::new("rounds a tie the other way", "딱 중간인 값을 반대로 반올림");
pub const BRIEF_NEAR_MISS: Text = Text::new("a near miss", "출력이 아주 조금 다름");
pub const BRIEF_NEAR_MEMORY_LIMIT: Text =
    Text::new("over the stated memory", "명시된 메모리 제한을 넘음");
pub const BRIEF_UNKNOWN_BOUNDS: Text =
    Text::new("not tried at the bounds", "최대 크기로 실행하지 못함");
pub const BRIEF_MADE_INPUT: Text =
    Text::new("only on a made input", "채점기가 만든 입력에서만 틀림");
pub const BRIEF_NEEDS_PYPY: Text = Text::new("may need PyPy", "PyPy가 필요할 수 있음");

// Leads.
pub const UNINITIALISED_CHANGES_ANSWER: Text = Text::new(
    "The result depends on memory that was never initialised: it changes when that memory is filled \
     with other bytes. A local array, or one from `new` or `malloc`, does not start as zeros. Nor does \
     what lies past the end of an array.",
    "결과가 초기화하지 않은 메모리에 따라 달라집니다. 그 메모리를 다른 값으로 채우면 결과가 바뀝니다. 지역 \
     배열이나 `new`, `malloc`으로 만든 배열은 0으로 시작하지 않습니다. 배열의 끝을 넘어간 곳도 마찬가지입니다.",
);
pub const READS_UNINITIALISED: Text = Text::new(
    "The program reads memory that was never initialised. A local array, or one from `new` or \
     `malloc`, does not start as zeros.",
    "초기화하지 않은 메모리를 읽습니다. 지역 배열이나 `new`, `malloc`으로 만든 배열은 0으로 시작하지 않습니다.",
);
pub const BAD_ACCESS: Text =
    Text::new("That is a bad memory access.", "잘못된 메모리에 접근했다는 뜻입니다.");
pub const STACK_OVERFLOW: Text =
    Text::new("That is a stack overflow.", "스택 오버플로가 났다는 뜻입니다.");
pub const BAD_ACCESS_OR_STACK_OVERFLOW: Text = Text::new(
    "That is a bad memory access, or a stack overflow.",
    "잘못된 메모리에 접근했거나 스택 오버플로가 났다는 뜻입니다.",
);
pub const DIVISION_BY_ZERO: Text =
    Text::new("The usual cause is a division by zero.", "흔한 원인은 0으로 나누는 것입니다.");
pub const ALIASED_ROWS: Text = Text::new(
    "Likely mistake (aliased-rows): `[row] * n` holds the same row n times, so a change to one shows \
     in all. A copy of your program with `[row for _ in range(n)]` was right on the failing input at \
     the top.",
    "의심되는 실수(aliased-rows): `[row] * n`은 같은 행 하나를 n번 담으므로, 한 행을 바꾸면 모든 행이 \
     바뀝니다. `[row for _ in range(n)]`으로 바꾼 사본은 맨 위의 반례에서 정답을 냈습니다.",
);
pub const INTEGER_OVERFLOW: Text = Text::new(
    "Integer overflow: a value does not fit in 32 bits. A copy of your program with 64-bit integers (`long long`, \
     `long` or `Long`) in place of `int` was right on the failing input.",
    "정수 오버플로: 값이 32비트 범위를 넘습니다. `int`를 `long long`, `long`, `Long` 같은 64비트 정수로 바꾼 사본은 \
     반례에서 정답을 냈습니다.",
);
pub const WITHOUT_THE_LINE: Text =
    Text::new("A copy of your program lacks this line.", "이 줄을 지운 사본을 만들었습니다.");
pub const UNCALLED_SOLUTION: Text = Text::new(
    "It defines `solution`, and nothing calls that. Programmers calls it for you. This judge gives the input on \
     stdin and reads stdout, so read the input, call `solution`, and print its result.",
    "`solution` 함수를 정의만 하고 호출하지 않습니다. 프로그래머스는 이 함수를 대신 호출해 주지만, 이 채점기는 입력을 \
     표준 입력으로 주고 표준 출력을 읽습니다. 입력을 읽어 `solution`을 호출하고 그 결과를 출력하세요.",
);
pub const STATUS_WAS_0: Text = Text::new(
    "Its exit status was still 0, as it is when only a thread dies. So the verdict is on what it printed.",
    "스레드만 죽었을 때처럼 종료 코드는 0이어서, 출력한 내용으로 채점했습니다.",
);
pub const OUTSIDE_AN_ARRAY: Text = Text::new(
    "That is an index outside its array.",
    "배열의 범위를 벗어난 인덱스에 접근했다는 뜻입니다.",
);
pub const EMPTY_CONTAINER: Text = Text::new(
    "That is taking from a container that is empty.",
    "비어 있는 컨테이너에서 값을 꺼냈다는 뜻입니다.",
);
pub const FREED_MEMORY: Text = Text::new(
    "That is a use of memory that is gone, such as a reference into a vector that has grown since.",
    "크기가 늘어난 vector의 예전 참조처럼, 이미 사라진 메모리를 썼다는 뜻입니다.",
);
pub const TOO_LARGE_FOR_ITS_TYPE: Text =
    Text::new("That is a value too large for its type.", "값이 자료형의 범위를 넘었다는 뜻입니다.");
pub const NO_RETURN: Text = Text::new(
    "That is a function that ends with no `return`.",
    "함수가 `return` 없이 끝났다는 뜻입니다.",
);
pub const UNSTEADY: Text = Text::new(
    "The same input gave another result when it was run again, so the result does not depend on the \
     input alone.",
    "같은 입력으로 다시 실행했더니 결과가 달랐습니다. 결과가 입력만으로 정해지지 않습니다.",
);
pub const GOES_ON_AFTER_THE_ANSWER: Text = Text::new(
    "It had printed the right answer, but did not end. Look for a sleep, a wait for more input, or a \
     loop or a thread that goes on.",
    "정답을 출력하고도 끝나지 않았습니다. sleep이나 입력 대기, 계속 도는 반복문이나 스레드가 있는지 확인하세요.",
);
pub const ALSO_FAILS_ALIKE: Text = Text::new(
    "It fails in the same way on this second input, which is no special case.",
    "특수한 경우가 아닌 아래의 두 번째 입력에서도 똑같이 실패합니다.",
);
pub const ON_THE_SECOND_INPUT: Text = Text::new("On the second input:", "두 번째 입력에서:");
pub const THE_INPUT_ABOVE: Text = Text::new("the failing input at the top", "맨 위의 반례");
pub const THE_INPUT_BELOW: Text = Text::new("the input below", "아래의 또 다른 입력");

pub const WITH_ROUTE: Text = Text::new("Inputs that have a route", "경로가 있는 입력");
pub const WITHOUT_ROUTE: Text = Text::new("Inputs with no route", "경로가 없는 입력");
pub const ANY_INPUTS: Text = Text::new("inputs", "입력");
pub const INPUTS_WITH_A_ROUTE: Text = Text::new("inputs that have a route", "경로가 있는 입력");
pub const OTHER_INPUTS: Text = Text::new("Other inputs", "나머지 입력");
pub const OTHER_SMALL_INPUTS: Text = Text::new("Other small inputs", "나머지 작은 입력");

sentences! { Text:
    may_be_another_problem(id) {
        "It fails every sample, and the problem {id} was only a guess from its path. It may solve another \
         problem: if so, put that one's number first.",
        "예제를 모두 틀렸고, {id}번 문제라는 것은 경로를 보고 짐작한 것입니다. 다른 문제의 풀이라면 그 문제 번호를 \
         먼저 적어 주세요."
    }
    reached(name, reached, bound) { "{name} reached {reached} of {bound}", "{name}: 최대 {bound} 중 {reached}까지만 실행" }
    bounds_are_unknown(reason) {
        "No input was made at the bounds, so an overflow, a short array or a slow method may have passed. The \
         judge could not learn the bounds from the validator: {reason}",
        "최대 크기의 입력을 만들지 못해서, 오버플로나 작은 배열, 느린 풀이가 통과했을 수 있습니다. 검증기에서 범위를 \
         알아내지 못했습니다: {reason}"
    }
    stored_only(cases) {
        "This acceptance rests on {cases} alone, so a wrong program may pass too.",
        "저장된 케이스 {cases:#}개로만 채점했으므로, 틀린 프로그램도 통과할 수 있습니다."
    }
    few_inputs(inputs) {
        "This acceptance rests on only {inputs}, so a wrong program may pass too.",
        "서로 다른 입력 {inputs:#}개로만 채점했으므로, 틀린 프로그램도 통과할 수 있습니다."
    }
    one_answer(cases) {
        "All {cases} have the same answer, so a program that only prints it passes too.",
        "케이스 {cases:#}개의 정답이 모두 같아서, 그 답만 출력하는 프로그램도 통과합니다."
    }
    failures_were_dropped(cases, doubted) {
        "It passed {cases}, but failed {doubted} more that were dropped, so it may still be wrong.",
        "케이스 {cases:#}개는 통과했지만 채점에서 뺀 {doubted}개에서는 틀렸으므로, 여전히 틀린 풀이일 수 있습니다."
    }
    unused_files(names) {
        "These files of the problem look like a case, a program or a setting, and were not used: {names}.",
        "문제 폴더의 다음 파일은 케이스나 프로그램, 설정처럼 보이지만 쓰지 않았습니다: {names}."
    }
    differs_at_the_end(spaces, line_breaks) {
        "Only the white space after the last word differs, and this problem counts it. Spaces wanted there: \
         {spaces}. Line breaks wanted after them: {line_breaks}.",
        "마지막 단어 뒤의 공백만 다른데, 이 문제는 그것도 따집니다. 공백 {spaces}개와 그 뒤의 줄 바꿈 {line_breaks}개로 끝나야 합니다."
    }
    differs_in_breaks(line, printed, right) {
        "Only a space or a new line is missing, or is extra. On line {line} you print `{printed}`, where the answer has `{right}`.",
        "공백이나 줄 바꿈만 빠졌거나 더 있습니다. 내 출력의 {line}번째 줄은 `{printed}`인데 정답은 `{right}`입니다."
    }
    differs_in_spaces(line, printed, right) {
        "Only the white space differs. On line {line} you print `{printed}`, where the answer has `{right}` (· is a \
         space, ⏎ a new line). If this problem does not mind, --tolerance 0 compares word by word.",
        "공백만 다릅니다. 내 출력의 {line}번째 줄은 `{printed}`인데 정답은 `{right}`입니다. ·는 공백, ⏎는 줄 바꿈을 나타냅니다. \
         공백을 따지지 않는 문제라면 --tolerance 0으로 단어 단위로 비교할 수 있습니다."
    }
    differs_in_case(line, printed, right) {
        "Only the letter case differs. On line {line} you print `{printed}`, where the answer has `{right}`.",
        "대소문자만 다릅니다. 내 출력의 {line}번째 줄은 `{printed}`인데 정답은 `{right}`입니다."
    }
    differs_in_digits(line, printed, right) {
        "Only the last digits differ. On line {line} you print `{printed}`, where the answer has `{right}`.",
        "수의 끝자리만 다릅니다. 내 출력의 {line}번째 줄은 `{printed}`인데 정답은 `{right}`입니다."
    }
    rounded_a_tie(case, printed, right) {
        "On {case} you print `{printed}`, where the answer has `{right}`. The value lies exactly between them, so both \
         count as right here. A real judge may take only one.",
        "{case} 입력에서 내 출력은 `{printed}`이고 정답은 `{right}`입니다. 참값이 둘의 정확히 가운데라서 둘 다 맞은 것으로 \
         봅니다. 실제 채점에서는 한쪽만 맞을 수도 있습니다."
    }
    small_inputs_only(reach) { "No input came near the bounds, so an overflow, a short array or a slow method may have passed: {reach}.", "최대 크기에 가까운 입력이 없어서, 오버플로나 작은 배열, 느린 풀이가 통과했을 수 있습니다: {reach}." }
    try_a_tolerance(error) {
        "If the statement allows an error, give it with --tolerance; this output needs --tolerance {error}.",
        "문제가 오차를 허용한다면 --tolerance로 지정하세요. 이 출력은 --tolerance {error}에서 통과합니다."
    }
    near_memory_limit(used, stated, allowed) {
        "It used {used} MB, and the problem's limit for this language works out at {stated} MB. Baekjoon often gave a \
         language with a runtime more where the limit is this low, so up to {allowed} MB is accepted here.",
        "메모리를 {used} MB 썼는데, 이 언어의 제한을 계산하면 {stated} MB입니다. 제한이 이렇게 낮은 문제에서는 백준이 \
         런타임이 있는 언어에 메모리를 더 주는 경우가 많아서, 여기서는 {allowed} MB까지 맞은 것으로 봅니다."
    }
    by_majority(votes, voters, files) {
        "The right answer is what most of the solutions in this run printed: {votes} of {voters} independent programs ({files}).",
        "정답은 함께 채점한 풀이들의 다수결로 정했습니다. 독립적인 프로그램 {voters}개 중 {votes}개가 같은 답을 냈습니다: {files}."
    }
    brief_unused(files) { "{files} in the problem", "문제에 쓰지 않은 파일 {files:#}개" }
    brief_majority(votes, voters) { "by majority, {votes} of {voters}", "다수결, {voters}개 중 {votes}개 일치" }
    needs_pypy(case) {
        "On {case}, which the judge made from the validator's bounds, CPython ran out of time and PyPy \
         passed. If the real judge says the same, submit it as PyPy.",
        "채점기가 검증기의 범위를 보고 만든 {case} 입력에서 CPython은 시간 초과였고 PyPy는 통과했습니다. 실제 \
         채점에서도 시간 초과가 나면 PyPy로 제출하세요."
    }
    writes_file(name) {
        "Your program writes to the file {name}. This judge reads only stdout, as Baekjoon did.",
        "프로그램이 {name} 파일에 출력합니다. 이 채점기는 백준처럼 표준 출력만 읽습니다."
    }
    names_a_hidden_path(path) {
        "Your source names {path}, and any attempt to open that is denied.",
        "소스에 {path} 경로가 있는데, 그 경로를 열려고 하면 거부됩니다."
    }
    class_name(name) {
        "A real judge needs the class to be named Main, not {name}.",
        "실제 채점에서는 클래스 이름이 Main이어야 하는데, 지금은 {name}입니다."
    }
    dialect(name) {
        "This file does not build in the usual dialect, but does as {name}. Choose that language when \
         you submit.",
        "이 파일은 기본 버전으로는 컴파일되지 않고 {name} 버전으로는 컴파일됩니다. 제출할 때 그 언어를 고르세요."
    }
    odd_space(line) {
        "The file builds only once its odd spaces are replaced, such as no-break or zero-width ones. \
         The first is on line {line}. They usually come from pasting.",
        "줄 바꿈 없는 공백이나 폭 없는 공백 같은 특수 공백을 바꿔야만 컴파일됩니다. 처음 나오는 곳은 \
         {line}번째 줄입니다. 보통 웹에서 붙여 넣을 때 생깁니다."
    }
    near_time_limit(case, seconds, limit) {
        "It is too slow: the case {case} took {seconds} s, and the limit is {limit} s. Up to twice the limit \
         is accepted here, since machines differ, but a real judge may well refuse it.",
        "너무 느립니다. {case} 케이스에서 {seconds}초가 걸려 제한 시간 {limit}초를 넘었습니다. 컴퓨터마다 속도가 \
         달라서 여기서는 제한의 두 배까지 맞은 것으로 보지만, 실제 채점에서는 시간 초과일 수 있습니다."
    }
    on_line(line) { "Line {line}:", "{line}번째 줄:" }
    undefined_behaviour(cause) {
        "The sanitizers found undefined behaviour: {cause}.",
        "새니타이저가 정의되지 않은 동작(UB)을 찾았습니다: {cause}."
    }
    seen_on(case) { "It was seen on the case {case}.", "{case} 케이스에서 나타났습니다." }
    ended_by_error(cause) { "It ended with {cause}.", "다음 오류로 끝났습니다: {cause}." }
    ended_with_status(status) { "It ended with exit status {status}.", "종료 코드 {status}번으로 끝났습니다." }
    sanitizers_say(cause) { "Under the sanitizers: {cause}.", "새니타이저로 실행한 결과: {cause}." }

    several_words(words) {
        "It printed {words}, where one number is wanted. Remove debug output and prompts.",
        "수 하나만 출력해야 하는데 단어 {words:#}개를 출력했습니다. 디버그 출력이나 안내 문구를 지우세요."
    }
    right_at_end(inputs) {
        "The last word was the right answer on all {inputs} that were tried.",
        "실행해 본 입력 {inputs:#}개 모두에서 마지막 단어는 정답이었습니다."
    }
    before_the_answer(inputs) {
        "It prints something before the answer: its output ended with the right one on all {inputs} \
         that were tried. Remove debug output and prompts.",
        "답 앞에 다른 것을 출력합니다. 실행해 본 입력 {inputs:#}개 모두에서 출력의 끝부분은 정답이었습니다. \
         디버그 출력이나 안내 문구를 지우세요."
    }
    not_a_number(word) {
        "It printed `{word}`, which is not a plain whole number.",
        "정수 하나를 출력해야 하는데, 출력한 값은 `{word}`입니다."
    }

    like_a_mistake(name, inputs) {
        "Likely mistake ({name}): on {inputs} it goes wrong just as a solver with this mistake does.",
        "의심되는 실수({name}): 입력 {inputs:#}개에서 이 실수가 있는 풀이와 똑같이 틀립니다."
    }
    edited_to(after) {
        "A copy of your program has `{after}` in its place.",
        "이 줄을 `{after}`(으)로 바꾼 사본을 만들었습니다."
    }
    copy_was_right(cases) {
        "That copy was right on {cases} small inputs, the failing one among them. It may still fail another.",
        "그 사본은 반례를 포함한 작은 입력 {cases}개에서 모두 맞았습니다. 다른 입력에서는 틀릴 수도 있습니다."
    }
    other_order(count) {
        "On each of the {count} failing inputs, it prints the right words in another order. Check how it sorts.",
        "틀린 입력 {count}개 모두에서 정답과 같은 단어를 다른 순서로 출력합니다. 정렬 기준을 확인하세요."
    }
    unreduced(modulus) {
        "Each wrong number that it printed is right modulo {modulus}. A remainder may be missing, or may be negative.",
        "틀린 수는 모두 {modulus}(으)로 나눈 나머지가 정답과 같습니다. 나머지 연산이 빠졌거나 나머지가 음수일 수 있습니다."
    }
    leftover_state(count) {
        "Each of the {count} test cases of the failing input is right when it is run alone. So it fails only when they \
         come together. Look for an array or a count that is not reset, or for input that is not read.",
        "반례의 테스트 케이스 {count}개를 하나씩 따로 실행하면 모두 맞습니다. 여러 개가 이어질 때만 틀립니다. \
         초기화하지 않은 배열이나 변수, 다 읽지 않은 입력이 있는지 확인하세요."
    }
    slow_line(count, of) {
        "The time goes here: a traced run was on this line in {count} of its last {of} samples.",
        "여기서 시간이 걸립니다. 실행 중인 위치를 확인한 마지막 {of}번 중 {count}번이 이 줄이었습니다."
    }
    slow_lines(first, last, count, of) {
        "The time goes here: a traced run was on lines {first} to {last} in {count} of its last {of} samples, and \
         most often on this one.",
        "여기서 시간이 걸립니다. 실행 중인 위치를 확인한 마지막 {of}번 중 {count}번이 {first}~{last}번째 줄이었고, 이 \
         줄이 가장 많았습니다."
    }
    unended_loop(line, rounds) {
        "The loop on line {line} had gone round {rounds} times on this small input, and had not ended when a \
         traced run was stopped.",
        "{line}번째 줄의 반복문은 이 작은 입력에서 {rounds}번을 돌고도, 추적을 멈출 때까지 끝나지 않았습니다."
    }
    extra_text(text) {
        "It printed `{text}`. Without that, the output on this input is right.",
        "여기서 출력한 내용: `{text}`. 이것만 없으면 이 입력에 대한 출력은 정답입니다."
    }
    also_printed(lines) { "Other lines that printed part of it: {lines}.", "그중 일부는 {lines}번째 줄에서 출력했습니다." }
    operands(values) { "When this line last ran: {values}.", "이 줄을 마지막으로 실행할 때의 값: {values}." }
    length_of(name, length) { "the length of {name} = {length}", "{name}의 길이 = {length}" }
    huge_array(name, megabytes, limit) {
        "`{name}` alone takes {megabytes} MB, and the memory limit is {limit} MB.",
        "`{name}` 하나가 {megabytes} MB를 차지하는데, 메모리 제한은 {limit} MB입니다."
    }
    compiler_warning(message) {
        "The compiler warns of something that is usually a bug: {message}.",
        "컴파일러 경고입니다. 대개 버그를 뜻합니다: {message}."
    }
    growth(size, time, power) {
        "So {size} times the size took about {time} times as long, which is the size to the power {power}.",
        "크기가 {size}배일 때 시간은 약 {time}배로, 크기의 {power}제곱에 비례해 늘었습니다."
    }
    in_time_on_pypy(seconds) {
        "PyPy ran the same code on this input in {seconds} s, and it was right. --lang pypy judges it so.",
        "같은 코드를 PyPy로 실행하면 이 입력을 {seconds}초에 맞힙니다. --lang pypy로 채점해 보세요."
    }
    jdk_is_too_old(version) {
        "This kind of `main` needs JDK 25, and the JDK here, {version}, is too old for it. Every JDK runs \
         `public static void main(String[] args)` in a class named Main.",
        "이런 형태의 `main`은 JDK 25부터 실행되는데, 이 컴퓨터의 JDK {version} 버전은 너무 오래되었습니다. Main \
         클래스 안에 `public static void main(String[] args)`로 쓰면 어느 JDK에서나 실행됩니다."
    }
    meaning_of_a_case(name, about) { "{name} means {about}.", "{name} 입력의 모양: {about}." }
    also_changed(lines) {
        "That took the same change on these lines too: {lines}.",
        "다음 줄도 같은 방법으로 함께 바꾼 결과입니다: {lines}."
    }
    like_two_mistakes(one, other, inputs) {
        "Two likely mistakes ({one} and {other}): on {inputs} it goes wrong just as a solver with both does.",
        "의심되는 실수 두 가지({one}, {other}): 입력 {inputs:#}개에서 두 실수가 모두 있는 풀이와 똑같이 틀립니다."
    }

    misses_the_only_route(input, right, printed) {
        "On {input} there is exactly one route, and your program misses it: the answer is {right}, \
         and it prints {printed}.",
        "{input}에는 경로가 딱 하나 있는데 프로그램이 찾지 못합니다. 정답은 {right}, 출력은 {printed}입니다."
    }
    wrong_with_no_route(input, right, printed) {
        "On {input} there is no route, so the answer is {right}, but your program prints {printed}.",
        "{input}에는 경로가 없으므로 정답은 {right}인데, 출력은 {printed}입니다."
    }
    also_wrong(right, printed) {
        "The input above is a special case. It also fails on this second, ordinary input, perhaps for \
         another reason: the answer is {right}, and it prints `{printed}`.",
        "위 반례는 특수한 경우입니다. 아래의 평범한 두 번째 입력에서도 틀리며, 원인은 다를 수 있습니다. 정답은 \
         {right}, 출력은 `{printed}`입니다."
    }
    also_fails(verdict) {
        "The input above is a special case. It also fails on this second, ordinary input, perhaps for \
         another reason: {verdict}.",
        "위 반례는 특수한 경우입니다. 아래의 평범한 두 번째 입력에서도 실패하는데, 원인은 다를 수 있습니다. 그 입력의 결과: {verdict}."
    }
    deep_recursion(function, cause) {
        "The recursion of `{function}`, which calls again from this line, went too deep: {cause}. The usual \
         causes are a missing end or visited mark, and a depth that the language does not allow.",
        "이 줄에서 호출을 거듭하는 `{function}` 함수의 재귀가 너무 깊어졌습니다: {cause}. 흔한 원인은 종료 조건이나 \
         방문 표시가 빠진 것, 또는 언어가 허용하는 깊이를 넘은 것입니다."
    }
    much_on_stderr(kilobytes) {
        "It had written more than {kilobytes} KB to stderr, and that takes time too. Remove debug output.",
        "표준 에러에 {kilobytes} KB 넘게 출력했으며, 이것도 실행 시간에 들어갑니다. 디버그 출력을 지우세요."
    }
    needs_file(name) {
        "The error names {name}, which lies beside your file. A judge takes one file, so copy that code into it.",
        "오류에 나오는 {name} 파일은 풀이와 같은 폴더에 있지만, 채점할 때는 파일 하나만 받습니다. 그 코드를 풀이 \
         파일 안으로 옮기세요."
    }
    explains_others(count, of) {
        "The same kind of change explains {count} of the {of} wrong answers that were compared.",
        "비교해 본 오답 {of}개 중 {count}개가 같은 종류의 변경으로 설명됩니다."
    }

    constant(printed, inputs) {
        "It printed {printed} on each of the {inputs} that were tried.",
        "실행해 본 입력 {inputs:#}개에서 모두 출력이 {printed}입니다."
    }
    prints_nothing(count, of) {
        "It failed on {count} of the {of} inputs that were tried, and printed nothing at all each time.",
        "실행해 본 입력 {of}개 중 틀린 {count}개에서는 아무것도 출력하지 않았습니다."
    }
    too_many(difference, count, of, inputs) {
        "Its answer is exactly {difference} too high on {count} of {of} {inputs}.",
        "{inputs} {of}개 중 {count}개에서 출력이 정답보다 정확히 {difference}만큼 큽니다."
    }
    too_few(difference, count, of, inputs) {
        "Its answer is exactly {difference} too low on {count} of {of} {inputs}.",
        "{inputs} {of}개 중 {count}개에서 출력이 정답보다 정확히 {difference}만큼 작습니다."
    }
    multiple(factor, count, of, inputs) {
        "Its answer is exactly {factor} times the right one on {count} of {of} {inputs}.",
        "{inputs} {of}개 중 {count}개에서 출력이 정확히 정답의 {factor}배입니다."
    }
    same_wrong_answer(printed, count, of) {
        "It printed {printed} on {count} of the {of} failing inputs that were tried.",
        "실행해 본 입력 중 틀린 {of}개 가운데 {count}개에서 출력이 {printed}입니다."
    }
    detours(failures) {
        "On each of the {failures} that it was seen to fail, there is a route, and its answer is too large.",
        "실행해 본 입력 중 틀린 {failures:#}개는 모두 경로가 있고, 출력이 정답보다 컸습니다."
    }
    wrong_on(inputs, count, of) { "{inputs}: wrong on {count} of {of}.", "{inputs}: {of}개 중 {count}개 틀림." }
    right_on_all(inputs, of) { "{inputs}: right on all {of}.", "{inputs}: {of}개 모두 맞음." }
    with_number(name, relation, bound) { "Inputs with {name} {relation} {bound}", "{name} {relation} {bound}인 입력" }
    with_answer(relation, bound) { "Inputs with a right answer {relation} {bound}", "정답 {relation} {bound}인 입력" }
    needing_move(symbols) {
        "Small inputs whose answer depends on the move {symbols}",
        "{symbols} 이동이 답에 영향을 주는 작은 입력"
    }
    then_prints(printed) { "It then prints {printed}.", "그때의 출력은 {printed}입니다." }
    step_took(label, seconds) { "{label} took {seconds} s.", "{label}: {seconds}초." }
    step_was_stopped(label, seconds) { "{label} was stopped at {seconds} s.", "{label}: {seconds}초에서 중단." }

    // In a few words, for the table.
    brief_dialect(name) { "submit as {name}", "{name} 버전으로 제출해야 함" }
    brief_replace(what) { "a judge refuses {what}", "{what} 때문에 제출 불가" }
    brief_needs_file(name) { "needs {name}", "{name} 파일이 필요함" }
    brief_on_line(what, line) { "{what}, line {line}", "{what}, {line}번째 줄" }
}

pub const WAS_DENIED: Text = Text::new(
    "Your program printed an error that says that it was denied something.",
    "프로그램이 접근을 거부당했다는 오류를 출력했습니다.",
);
pub const CONFINEMENT: Text = Text::new(
    "The judge confines a program: it may use no file outside its own folder, no socket and no shared \
     memory, which multiprocessing needs. Nor may it control another process, or change a file's mode \
     or times. A program that you trust runs with no confinement under --cmd.",
    "채점기는 프로그램을 격리합니다. 자기 폴더 밖의 파일, 소켓, multiprocessing에 필요한 공유 메모리를 쓸 수 없고, \
     다른 프로세스를 제어하거나 파일의 권한과 시각을 바꿀 수도 없습니다. 믿을 수 있는 프로그램은 --cmd로 격리 없이 \
     실행할 수 있습니다.",
);
pub const BRIEF_DENIED: Text = Text::new("denied by the confinement", "격리 때문에 거부됨");

pub const BRIEF_READS_FILE: Text = Text::new("reads a file", "파일에서 입력");
pub const BRIEF_WRITES_FILE: Text = Text::new("writes a file", "파일에 출력");
pub const BRIEF_NEAR_TIME_LIMIT: Text = Text::new("too slow", "너무 느림");
pub const BRIEF_UNDEFINED: Text = Text::new("undefined behaviour", "정의되지 않은 동작");
pub const BRIEF_UNINITIALISED: Text = Text::new("uninitialised memory", "초기화하지 않은 메모리");
pub const BRIEF_RECURSION: Text = Text::new("too deep a recursion", "재귀가 너무 깊음");
pub const STUCK_LINE: Text = Text::new(
    "A traced run started this line, and was still on it when it was stopped at a limit.",
    "추적해 보니 이 줄을 시작한 뒤, 제한에 걸려 멈출 때까지 이 줄을 끝내지 못했습니다.",
);
pub const BRIEF_UNENDED_LOOP: Text = Text::new("the loop does not end", "반복문이 끝나지 않음");
pub const BRIEF_HUGE_ARRAY: Text = Text::new("too large an array", "너무 큰 배열");
pub const BRIEF_COMPILER_WARNING: Text = Text::new("compiler warning", "컴파일러 경고");
pub const BRIEF_CRASH: Text = Text::new("crash", "비정상 종료");
pub const BRIEF_EXTRA_OUTPUT: Text =
    Text::new("prints more than the answer", "답 말고 다른 것도 출력");
pub const BRIEF_CAVEAT: Text =
    Text::new("Baekjoon may not have tried this", "백준에는 없었을 수 있는 입력");
pub const BRIEF_ANOTHER_PROBLEM: Text =
    Text::new("may be another problem", "다른 문제의 풀이일 수 있음");
pub const BRIEF_ODD_SPACE: Text = Text::new("replace the odd spaces", "특수 공백을 바꿔야 함");
pub const BRIEF_OVERFLOW: Text = Text::new("integer overflow", "정수 오버플로");
pub const BRIEF_LEFTOVER_STATE: Text =
    Text::new("not reset between test cases", "테스트 케이스 사이에 초기화 안 됨");
pub const BRIEF_SMALL_EDIT: Text = Text::new("a small edit helps", "작은 수정으로 반례 통과");
pub const BRIEF_SLOW: Text = Text::new("slow", "느린 곳");
pub const BRIEF_UNCALLED: Text = Text::new("nothing calls solution", "solution을 호출하지 않음");
