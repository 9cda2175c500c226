//! Why a command could not do its job.

use super::Text;

pub const NO_STORED_ANSWER: Text =
    Text::new("all of its stored answers are empty", "저장된 정답 파일이 모두 비어 있습니다");

sentences! { Text:
    validator_refuses_most(refused, inputs, name, said) {
        "its validator refuses {refused} of the authors' {inputs}. Of {name} it says: {said}",
        "검증기가 출제자의 입력 {inputs:#}개 중 {refused}개를 거부합니다. {name} 입력을 거부한 이유: {said}"
    }
    answers_are_empty(names) {
        "its reference {names} prints nothing for any input",
        "정답 코드 {names} 프로그램이 어느 입력에도 아무것도 출력하지 않습니다"
    }
}

sentences! { crate::Error:
    // The machine.
    system_refused(cause) {
        "the system refused a request: {cause}",
        "시스템이 요청을 거부했습니다: {cause}"
    }
    disk_full(cause) {
        "the disk or the temporary folder is full, so there is no verdict: {cause}",
        "디스크나 임시 폴더가 가득 차서 채점할 수 없습니다: {cause}"
    }
    out_of_processes(cause) {
        "this machine is out of processes or threads, so there is no verdict: {cause}",
        "프로세스나 스레드를 더 만들 수 없어서 채점할 수 없습니다: {cause}"
    }
    starved() {
        "this machine is too busy: a run got less than a twentieth of a core, so there is no verdict",
        "컴퓨터가 너무 바쁩니다. 실행이 코어 하나의 20분의 1도 받지 못해서 채점할 수 없습니다"
    }
    killed() {
        "something other than the judge killed the program, so there is no verdict; is the machine \
         out of memory?",
        "채점기가 아닌 무언가가 프로그램을 강제 종료해서 채점할 수 없습니다. 컴퓨터의 메모리가 \
         부족하지 않은지 확인하세요"
    }
    no_temporary_folder(cause) {
        "cannot make a temporary folder: {cause}",
        "임시 폴더를 만들 수 없습니다: {cause}"
    }
    launcher_failed(cause) {
        "the judge could not watch over a run: {cause}",
        "채점기가 실행을 감시하지 못했습니다: {cause}"
    }

    // Files.
    cannot_read(path, cause) { "cannot read {path}: {cause}", "{path}: 읽을 수 없습니다: {cause}" }
    cannot_write(path, cause) { "cannot write {path}: {cause}", "{path}: 쓸 수 없습니다: {cause}" }
    not_empty(path) {
        "{path} is not empty; name a new or an empty directory",
        "{path}: 비어 있지 않습니다. 새 폴더나 빈 폴더를 지정하세요"
    }
    too_large(path, megabytes) {
        "{path} is over {megabytes} MB, which is too large",
        "{path}: {megabytes} MB를 넘는 파일은 읽지 않습니다"
    }

    // Toolchains.
    missing_toolchain(language, tool, advice) {
        "{language} needs `{tool}`, which is missing or does not start. To install it: {advice}",
        "{language} 채점에 필요한 `{tool}` 명령이 없거나 실행되지 않습니다. 설치 방법: {advice}"
    }
    one_directory() {
        "`export` takes one problem and one directory",
        "`export`에는 문제 하나와 폴더 하나만 적을 수 있습니다"
    }
    broken_toolchain(language, cause, advice) {
        "even an empty {language} program does not build here, so there is no verdict:\n{cause}\n\
         To install it again, in a folder with no space or Hangul in its path: {advice}",
        "이 컴퓨터에서는 빈 {language} 프로그램도 빌드되지 않아서 채점할 수 없습니다:\n{cause}\n\
         공백이나 한글이 없는 경로에 다시 설치하려면: {advice}"
    }
    broken_runtime(language, cause) {
        "even an empty {language} program does not run here: {cause}",
        "이 컴퓨터에서는 빈 {language} 프로그램도 실행되지 않습니다: {cause}"
    }
    compiler_did_not_finish(tool) {
        "`{tool}` did not finish, so there is no verdict",
        "`{tool}` 명령이 끝나지 않아서 채점할 수 없습니다"
    }
    build_it_yourself(language) {
        "build {language} yourself, and give the command with --cmd",
        "{language} 코드는 직접 빌드한 뒤 실행 명령을 --cmd로 알려 주세요"
    }
    unknown_time_limit(seconds) {
        "the solution took well over {seconds} s, but that limit is a guess: the package states none, and it has \
         no accepted submission, or one that does not run here. Give the limit with --time-limit",
        "풀이가 {seconds}초를 크게 넘겼지만 이 제한은 추정한 값입니다. 패키지에 시간 제한이 없고, 정답 제출이 없거나 \
         여기서 실행되지 않는 것이 있습니다. --time-limit 옵션으로 제한을 알려 주세요"
    }
    is_python_2(path) {
        "{path} asks for Python 2 on its first line, and does not compile as Python 3; give its command with --cmd",
        "{path}: 첫 줄에서 Python 2를 지정했고 Python 3로는 컴파일되지 않습니다. 실행 명령을 --cmd로 알려 주세요"
    }
    did_not_start(cause) {
        "the program did not start: {cause}",
        "프로그램이 시작되지 않았습니다: {cause}"
    }
    unknown_language(path) {
        "cannot tell the language of {path} from its extension; name it with --lang, or build the \
         program yourself and give its command with --cmd",
        "{path}: 확장자로 언어를 알 수 없습니다. --lang으로 언어를 지정하거나, 직접 빌드한 뒤 실행 \
         명령을 --cmd로 알려 주세요"
    }

    // Problems and cases.
    unknown_problem(name, library, address, command) {
        "the library {library} has no problem `{name}`. `{command} about WORD` searches the titles. \
         The open collection is at {address}",
        "문제 모음 {library}에 `{name}` 문제가 없습니다. `{command} about 검색어`로 제목을 찾을 수 있습니다. \
         공개 문제 모음은 {address} 에 있습니다"
    }
    problem_not_in_path(path, command) {
        "cannot tell the problem from the path {path}; put its number first, as in \
         `{command} 1600 FILE`",
        "{path}: 경로로는 어느 문제인지 알 수 없습니다. `{command} 1600 FILE`처럼 문제 번호를 먼저 \
         적어 주세요"
    }
    unknown_shape(name, command) {
        "no shape is called `{name}`; see `{command}`",
        "`{name}` 모양은 없습니다. `{command}` 명령으로 목록을 볼 수 있습니다"
    }
    shape_is_never_legal(name) {
        "the shape `{name}` made no input that the judge could have given",
        "`{name}` 모양으로는 조건에 맞는 입력을 만들지 못했습니다"
    }
    shape_is_refused(name, reason) {
        "the validator refuses what `{name}` made of this seed: {reason}",
        "`{name}` 생성기가 이 시드로 만든 입력을 검증기가 거부합니다: {reason}"
    }
    bad_fixture(path, cause) {
        "the stored case {path} cannot be used: {cause}",
        "저장된 케이스 {path} 파일을 쓸 수 없습니다: {cause}"
    }
    no_package(number) {
        "only a built-in problem can be exported in this format; use --format pairs for {number}",
        "이 형식으로는 내장 문제만 내보낼 수 있습니다. {number} 문제에는 --format pairs를 쓰세요"
    }
    comparison_would_be_lost(id) {
        "this format cannot hold the way in which {id} compares outputs, its checker or its tolerance, so right solutions would be rejected",
        "이 형식에는 {id} 문제의 체커나 허용 오차를 담을 수 없어서, 맞는 풀이도 틀린 것으로 채점됩니다"
    }
    problem_at_fault(id, fault) {
        "the problem `{id}` is at fault, so there is no verdict: {fault}",
        "풀이가 아니라 `{id}` 문제 쪽에 이상이 있어서 채점할 수 없습니다: {fault}"
    }
    no_cases() {
        "there are no cases to run; a problem needs inputs or a generator (--generator), or use --input",
        "실행할 케이스가 없습니다. 입력 파일이나 생성기(--generator)가 있어야 하며, --input을 써도 됩니다"
    }
    no_sure_cases(name, reason) {
        "no case has an answer that can be trusted, so there is no verdict. {name} was dropped: {reason}",
        "정답을 믿을 수 있는 케이스가 하나도 없어서 채점할 수 없습니다. {name} 입력을 뺀 이유: {reason}"
    }
    no_generator(id) { "the problem `{id}` has no generator", "`{id}` 문제에는 생성기가 없습니다" }
    needs_a_library(name, known, advice) {
        "`{name}` is not a built-in problem. Built in: {known}\n{advice}",
        "`{name}` 문제는 내장되어 있지 않습니다. 내장 문제: {known}\n{advice}"
    }
    no_library_yet() {
        "You have no library of problems yet",
        "아직 문제 모음이 없습니다"
    }
    how_to_get_a_library(cause, address, place) {
        "{cause}.\nThis command puts the open collection where the judge looks for it:\n  \
         git clone --depth 1 {address} {place}\n\
         Or name a library with --library DIR, or one problem's folder with --problem DIR.",
        "{cause}.\n다음 명령으로 공개 문제 모음을 채점기가 찾는 위치에 받을 수 있습니다.\n  \
         git clone --depth 1 {address} {place}\n\
         또는 --library DIR로 문제 모음을, --problem DIR로 문제 하나의 폴더를 알려 주세요."
    }
    needs_a_problem() {
        "name a problem, or its folder with --problem",
        "문제 번호를 적거나 --problem으로 문제 폴더를 지정하세요"
    }
    other_site(path) {
        "{path} looks like a solution for another site; if it is not, put the problem's number first",
        "{path}: 다른 사이트의 풀이로 보입니다. 아니라면 문제 번호를 먼저 적어 주세요"
    }
    bad_input(path, cause) {
        "{path} is not an input that the judge could give: {cause}",
        "{path}: 채점에 나올 수 없는 입력입니다: {cause}"
    }
    no_answer_to(path, cause) {
        "{path} gets no answer that can be trusted, so put one beside it: {cause}",
        "{path} 입력의 믿을 만한 정답을 구하지 못했습니다. 정답 파일을 옆에 두세요: {cause}"
    }
    no_inputs(path) { "there is no input, such as 1.in or input1.txt, in {path}", "{path} 폴더에 1.in이나 input1.txt 같은 입력 파일이 없습니다" }

    // The command line.
    git_failed(cause) { "--since needs git and a repository: {cause}", "--since에는 git과 저장소가 필요합니다: {cause}" }
    no_merge_base(revision) {
        "git finds no commit that `{revision}` and HEAD share; check the name, or fetch it",
        "`{revision}` 커밋과 HEAD의 공통 조상을 찾지 못했습니다. 이름을 확인하거나 fetch하세요"
    }
    shallow_clone(revision) {
        "this clone is shallow, so git cannot find where it left `{revision}`. Run `git fetch --unshallow`, \
         or give actions/checkout `fetch-depth: 0`",
        "이력을 일부만 받은 얕은 클론이라서 `{revision}` 커밋에서 갈라진 곳을 찾지 못했습니다. `git fetch --unshallow`를 \
         실행하거나 actions/checkout에 `fetch-depth: 0`을 지정하세요"
    }
    no_solutions() { "found no solution to judge", "채점할 풀이를 찾지 못했습니다" }
    needs_a_solution(command) {
        "name a file or a folder, as in `{command} 1600 Main.java`, or give --cmd",
        "`{command} 1600 Main.java`처럼 파일이나 폴더를 지정하거나 --cmd를 써 주세요"
    }
    command_needs_a_problem(command) {
        "--cmd takes a problem and no file, as in `{command} 1600 --cmd \"java Main\"`",
        "--cmd는 `{command} 1600 --cmd \"java Main\"`처럼 파일 없이 문제 번호와 함께 써 주세요"
    }
}
