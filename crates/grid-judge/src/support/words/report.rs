//! What a report says, apart from its findings. The Korean verdicts are BOJ's own.

use super::Text;

pub const ACCEPTED: Text = Text::new("Accepted", "맞았습니다!!");
pub const WRONG_ANSWER: Text = Text::new("Wrong answer", "틀렸습니다");
pub const TIME_LIMIT: Text = Text::new("Time limit exceeded", "시간 초과");
pub const MEMORY_LIMIT: Text = Text::new("Memory limit exceeded", "메모리 초과");
pub const RUNTIME_ERROR: Text = Text::new("Runtime error", "런타임 에러");
pub const OUTPUT_LIMIT: Text = Text::new("Output limit exceeded", "출력 초과");
pub const COMPILE_ERROR: Text = Text::new("Compile error", "컴파일 에러");

pub const MINIMAL_INPUT: Text = Text::new("Minimal failing input:", "더 줄일 수 없는 반례:");
pub const FAILING_INPUT: Text = Text::new("Failing input:", "반례:");
pub const UNFINISHED_INPUT: Text = Text::new(
    "Failing input (the time for shrinking ran out; --shrink-time gives more):",
    "반례 (줄이는 시간이 다 되었습니다. --shrink-time으로 늘릴 수 있습니다):",
);
pub const RIGHT_ANSWER: Text = Text::new("Right answer:", "정답:");
pub const A_RIGHT_ANSWER: Text = Text::new("One right answer:", "정답의 예:");
pub const OTHERS_OUTPUT: Text = Text::new("Others print:", "다른 풀이:");
pub const NOTE: Text = Text::new("Note:", "참고:");
pub const YOUR_OUTPUT: Text = Text::new("Your output:", "내 출력:");
pub const NOTHING: Text = Text::new("(nothing)", "(없음)");
pub const STDERR: Text = Text::new("From its stderr:", "표준 에러 출력:");
pub const WARNING: Text = Text::new("Warning:", "주의:");
pub const REPEAT: Text = Text::new("Repeat:", "다시 실행:");

pub const REMOVE_THE_PACKAGE: Text = Text::new("remove the `package` line", "`package` 줄 지우기");
pub const NAME_IT_MAIN: Text = Text::new("name the class Main", "클래스 이름을 Main으로 바꾸기");

pub const LACKS_SANITIZERS: Text = Text::new(
    "The sanitizers are missing or do not run here, so undefined behaviour was not looked for.",
    "이 컴퓨터에는 새니타이저가 없거나 실행되지 않아서, 정의되지 않은 동작(UB)은 검사하지 못했습니다.",
);
pub const WIDE_ENCODING: Text = Text::new(
    "The file holds NUL bytes, so it is probably UTF-32, or UTF-16 with no byte-order mark. Save it \
     as UTF-8.",
    "파일에 NUL 바이트가 있습니다. UTF-32이거나 BOM이 없는 UTF-16인 것 같습니다. UTF-8로 저장하세요.",
);
pub const ASKED_FOR_MORE_MEMORY: Text = Text::new(
    "Then it asked for more memory than was left.",
    "그 뒤에 남은 양보다 많은 메모리를 요청했습니다.",
);
pub const ENDLESS_LOOP_HINT: Text = Text::new(
    "On an input this small, the usual cause is a loop or a recursion that never ends.",
    "이렇게 작은 입력에서라면, 흔한 원인은 끝나지 않는 반복문이나 재귀입니다.",
);
pub const HUGE_ARRAY_HINT: Text = Text::new(
    "On an input this small, the usual causes are an array that is far too large, and a loop that \
     adds to a queue or a list without end.",
    "이렇게 작은 입력에서라면, 흔한 원인은 지나치게 큰 배열이나, 큐 또는 리스트에 끝없이 값을 넣는 \
     반복문입니다.",
);

pub const LAST_FAILURE_PASSES: Text = Text::new(
    "The input on which this file last failed was run again, and it passes now.",
    "이 파일이 지난번에 틀린 입력을 다시 실행했고, 이번에는 통과했습니다.",
);
pub const LAST_FAILURE_FAILS: Text = Text::new(
    "The input on which this file last failed was run again, and it still fails.",
    "이 파일이 지난번에 틀린 입력을 다시 실행했고, 이번에도 틀렸습니다.",
);
pub const SAVE_GIVES_THE_WHOLE: Text = Text::new(
    "--save DIR keeps the whole input, with its answer.",
    "--save DIR을 붙이면 입력 전체와 정답을 파일로 저장합니다.",
);
pub const JSON_HAS_THE_WHOLE: Text = Text::new(
    "This case is large, so its outputs are cut. --json gives them whole.",
    "케이스가 커서 출력을 줄여 보였습니다. --json을 붙이면 전체를 볼 수 있습니다.",
);
pub const NEXT_FIND_FIX: Text = Text::new(
    "Next: add --find-fix to search for a small edit that makes it pass.",
    "다음 단계: --find-fix를 붙이면 통과하게 만드는 작은 수정을 찾아봅니다.",
);
pub const NEXT_TRACE: Text = Text::new(
    "Next: add --trace to see what each line did on this input.",
    "다음 단계: --trace를 붙이면 이 입력에서 각 줄이 한 일을 보여 줍니다.",
);
pub const NEXT_INPUT: Text = Text::new(
    "Next: put the input in a file, add debug prints, and run it alone with --input FILE.",
    "다음 단계: 반례를 파일에 저장하고 디버그 출력을 넣은 뒤, --input FILE로 그 입력만 실행해 보세요.",
);
pub const FIX_NOT_POSSIBLE: Text = Text::new(
    "--find-fix edits only short source files in C, C++, Java, Python and JavaScript.",
    "--find-fix는 C, C++, Java, Python, JavaScript로 쓴 짧은 소스 파일만 수정해 볼 수 있습니다.",
);

pub const HEADINGS: [Text; 7] = [
    Text::new("file", "파일"),
    Text::new("problem", "문제"),
    Text::new("verdict", "결과"),
    Text::new("time", "시간"),
    Text::new("memory", "메모리"),
    Text::new("cases", "케이스"),
    Text::new("finding", "발견한 점"),
];
pub const NOT_JUDGED: Text = Text::new("error", "채점 불가");

pub const NO_SOURCE: Text = Text::new("with no source code", "소스 코드가 아닌");
pub const NO_SOLUTION: Text = Text::new("with no program to run", "실행할 프로그램이 없는");
pub const OTHER_SITE: Text =
    Text::new("whose path names another site", "경로가 다른 사이트를 가리키는");
pub const NAMELESS: Text = Text::new("whose path names no problem", "경로로 문제를 알 수 없는");
pub const OTHER_PROBLEM: Text =
    Text::new("whose path names another problem", "경로가 다른 문제를 가리키는");
pub const NEEDS_LIBRARY: Text =
    Text::new("whose problem needs a library", "문제 모음이 있어야 채점할 수 있는");
pub const NOT_IN_LIBRARY: Text =
    Text::new("whose problem is not in the library", "문제 모음에 없는 문제의");
pub const OTHER_TITLE: Text = Text::new(
    "whose folder has another title than that Baekjoon problem",
    "폴더의 제목이 그 번호의 백준 문제와 다른",
);
pub const LEAVES_THE_FOLDER: Text = Text::new(
    "whose link leaves the folder or leads to a hidden file",
    "폴더 밖이나 숨김 파일을 가리키는 링크인",
);
pub const NO_ANSWERS: Text = Text::new(
    "whose problem has no reference solution, and too few solutions for a vote",
    "정답 코드가 없고 다수결에 쓸 풀이도 모자란 문제의",
);
pub const TOO_FEW_VOTERS: Text = Text::new(
    "whose problem has no reference solution, and only two independent solutions",
    "정답 코드가 없고 독립적인 풀이가 둘뿐인 문제의",
);
pub const NO_CHECKER: Text = Text::new(
    "whose problem allows several answers, and has no checker",
    "정답이 여러 가지인데 체커가 없는 문제의",
);
pub const NO_INPUTS: Text =
    Text::new("whose problem has no input and no generator", "입력도 생성기도 없는 문제의");
pub const REFERENCE_DOES_NOT_BUILD: Text = Text::new(
    "whose problem's reference does not build here",
    "정답 코드를 이 컴퓨터에서 빌드할 수 없는 문제의",
);
pub const UNSUPPORTED: Text = Text::new(
    "whose problem is interactive, or needs more than one input and output",
    "인터랙티브처럼 이 채점기가 지원하지 않는 문제의",
);
pub const NOTHING_IS_QUOTED: Text = Text::new(
    "Programs could read any file here, so nothing that they or a compiler printed is quoted. Run the command \
     without --markdown to see it.",
    "이 환경에서는 프로그램이 어떤 파일이든 읽을 수 있어서, 프로그램이나 컴파일러가 출력한 내용은 싣지 않습니다. \
     --markdown 없이 실행하면 볼 수 있습니다.",
);
pub const NOTHING_CHANGED: Text = Text::new(
    "No solution that can be judged has changed.",
    "채점할 수 있는 풀이 중 바뀐 것이 없습니다.",
);

pub const PREPARING: Text = Text::new("preparing the problem", "문제 준비 중");
pub const COMPILING: Text = Text::new("compiling", "컴파일 중");
pub const JUDGING: Text = Text::new("judging", "채점 중");
pub const SEARCHING: Text = Text::new("trying small inputs", "작은 입력 탐색 중");
pub const GROWING: Text = Text::new("making large inputs", "큰 입력 만드는 중");
pub const SANITIZING: Text = Text::new("checking", "검사 중");
pub const SHRINKING: Text = Text::new("shrinking", "반례 줄이는 중");
pub const EXPLAINING: Text = Text::new("explaining", "원인 찾는 중");
pub const FIXING: Text = Text::new("trying edits", "수정 시도 중");

sentences! { Text:
    accepted(verdict, cases, largest, seed, usage) {
        "{verdict}: {cases}, the largest of {largest}, seed {seed}. At worst {usage}.",
        "{verdict}: 케이스 {cases:#}개(가장 큰 입력 {largest:#}바이트), 시드 {seed}. 최대 {usage}."
    }
    failed(verdict, cases, case) {
        "{verdict} after {cases}, on {case}",
        "{verdict}: {cases:#}번째 케이스까지 실행, {case}"
    }
    early_verdict(name, code) {
        "{name} ({code}). Looking for a smaller input, and for the reason…",
        "{name} ({code}). 더 작은 반례와 원인을 찾는 중입니다…"
    }
    first_difference(line, word) {
        "The first difference is on line {line} of your output, at word {word} of that line.",
        "처음 다른 곳은 내 출력의 {line}번째 줄, {word}번째 단어입니다."
    }
    ends_early(lines) {
        "Your output is right as far as it goes, but ends early, after {lines}.",
        "출력한 곳까지는 맞지만, {lines:#}줄에서 출력이 일찍 끝났습니다."
    }
    before_you_submit(changes) { "Before you submit: {changes}.", "제출하기 전에 할 일: {changes}." }
    with_warnings(warnings) { "Warning: {warnings}.", "주의: {warnings}." }
    own_files_are_unused(names) { "These files were not used: {names}.", "다음 파일은 쓰지 않았습니다: {names}." }
    own_inputs(verdict, passed, inputs) {
        "{verdict}: right on {passed} of your {inputs}",
        "{verdict}: 직접 넣은 입력 {inputs:#}개 중 {passed}개 맞음"
    }
    usage(seconds, time_limit, megabytes, memory_limit) {
        "{seconds} s of {time_limit} s, and {megabytes} MB of {memory_limit} MB",
        "{seconds}초 (제한 {time_limit}초), {megabytes} MB (제한 {memory_limit} MB)"
    }
    had_used(usage) { "It had used {usage}.", "그때까지 쓴 시간과 메모리: {usage}." }
    was_idle(seconds) {
        "It was stopped after {seconds} s on the clock, having used little CPU time: it was sleeping \
         or waiting.",
        "CPU는 거의 쓰지 않은 채 {seconds}초가 지나서 중단했습니다. 멈춰 있거나 무언가를 기다리고 있었습니다."
    }
    clock_ran_out(seconds) {
        "It was stopped after {seconds} s on the clock.",
        "{seconds}초가 지나서 중단했습니다."
    }
    right_before(cases) {
        "It was right on the {cases} before this one.",
        "이보다 앞선 케이스 {cases:#}개는 맞았습니다."
    }
    too_much_output(megabytes) {
        "It printed more than {megabytes} MB, which is the output limit.",
        "출력이 제한인 {megabytes} MB를 넘었습니다."
    }
    too_large_to_print(lines) { "({lines}, too large to print)", "(모두 {lines:#}줄이라 너무 커서 생략합니다)" }
    too_large_with_summary(lines, summary) {
        "({lines}, too large to print: {summary})",
        "(모두 {lines:#}줄이라 너무 커서 생략합니다: {summary})"
    }
    unknown_encoding(name) {
        "The file's encoding is neither UTF-8 nor CP949, or is mixed. It was read as {name}. Save it \
         as UTF-8.",
        "파일의 인코딩이 UTF-8도 CP949도 아니거나 여러 가지가 섞여 있어서 {name} 인코딩으로 읽었습니다. UTF-8로 \
         저장하세요."
    }
    old_compiler(advice) {
        "This compiler is too old for some code that Baekjoon took. If your code builds \
         elsewhere, install a newer compiler: {advice}",
        "이 컴파일러는 오래되어서 백준에서 되던 코드 일부를 컴파일하지 못합니다. 다른 곳에서는 \
         컴파일되는 코드라면 새 컴파일러를 설치하세요: {advice}"
    }
    saved(path) {
        "Saved the input as {path}, with its answer beside it.",
        "반례를 {path} 파일에 저장했습니다. 정답은 그 옆의 .out 파일에 있습니다."
    }

    fix_on_line(line, cases) {
        "Line {line}: this passes {cases} with",
        "{line}번째 줄: 이렇게 바꾸면 케이스 {cases:#}개를 통과합니다"
    }
    fix_on_lines(lines, cases) {
        "Lines {lines}: this passes {cases} with",
        "{lines}번째 줄: 이렇게 바꾸면 케이스 {cases:#}개를 통과합니다"
    }
    fix_has_a_caveat(caveat) {
        "It still fails on an input with {caveat}. The statement allows that, but Baekjoon may not have tried it.",
        "고친 뒤에도 틀리는 입력이 있습니다: {caveat}. 문제 조건에는 맞지만, 백준 데이터에는 없었을 수도 있습니다."
    }
    fix_after(edits) {
        "That took {edits}. Your file is unchanged.",
        "수정 {edits:#}개를 시도해서 찾았습니다. 원본 파일은 바꾸지 않았습니다."
    }
    no_fix(edits) {
        "None of the {edits} that were tried makes it pass.",
        "수정 {edits:#}개를 모두 시도했지만 통과하는 것이 없었습니다."
    }
    no_fix_in_time(tried, edits) {
        "No edit that passes was found in the time: {tried} of {edits} were tried. --fix-time gives more.",
        "수정 {edits:#}개 중 {tried}개를 시도했지만 시간 안에 통과하는 것을 찾지 못했습니다. --fix-time으로 시간을 \
         늘릴 수 있습니다."
    }
    brief_input(input) { "fails on: {input}", "반례: {input}" }
    brief_case(name) { "fails on {name}", "{name}에서 틀림" }
    brief_fix(line) { "passes with an edit on line {line}", "{line}번째 줄을 고치면 통과" }

    seconds(seconds) { "{seconds} s", "{seconds}초" }
    table_total(accepted, files) { "{accepted} of {files} accepted.", "파일 {files:#}개 중 {accepted}개가 맞았습니다." }
    got_no_verdict(files) { "{files} got no verdict.", "{files:#}개는 채점하지 못했습니다." }
    of_file(file, message) { "\n{file}: {message}", "\n{file} 파일: {message}" }
    skipped(files, reason, names) { "Skipped {files} {reason}: {names}.", "{reason} 파일 {files:#}개는 건너뛰었습니다: {names}." }
    submodule_is_left_out(name) {
        "--since does not look into the submodule {name}; give it as a path of its own.",
        "--since는 서브모듈 {name} 안은 보지 않습니다. 그 경로를 따로 지정하세요."
    }

    exported(cases, path) { "Wrote {cases} to {path}", "케이스 {cases:#}개를 {path} 폴더에 썼습니다" }
    left_out(cases, caveats) {
        "Left out {cases} with a caveat: {caveats}. \
         --with-caveats keeps them.",
        "백준에는 없었을 수 있는 케이스 {cases:#}개는 뺐습니다: {caveats}. --with-caveats를 붙이면 \
         포함합니다."
    }
}

pub const COMPILER_IS_CONFINED: Text = Text::new(
    "The compiler was denied a file. The judge confines it to the system, its toolchain and your one \
     source file, so copy that code into your file, or name its folder in CPATH.",
    "컴파일러가 파일 접근을 거부당했습니다. 채점기는 컴파일러가 시스템, 그 언어의 도구, 풀이 파일 하나만 읽도록 \
     제한합니다. 그 코드를 풀이 파일 안으로 옮기거나 그 폴더를 CPATH에 넣으세요.",
);
