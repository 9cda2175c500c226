//! Why a command could not do its job.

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
    broken_toolchain(language, cause) {
        "even an empty {language} program does not build here, so there is no verdict:\n{cause}",
        "이 컴퓨터에서는 빈 {language} 프로그램도 빌드되지 않아서 채점할 수 없습니다:\n{cause}"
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
    unknown_problem(name, known) {
        "no problem is called `{name}`; the problems are {known}",
        "`{name}` 문제는 없습니다. 채점할 수 있는 문제: {known}"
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
    bad_fixture(path, cause) {
        "the stored case {path} cannot be used: {cause}",
        "저장된 케이스 {path} 파일을 쓸 수 없습니다: {cause}"
    }
    no_package(number) {
        "problem {number} has no validator or solutions, which this format needs",
        "{number}번 문제에는 이 형식에 필요한 검증기와 풀이가 없습니다"
    }
    no_cases() { "there are no cases to run", "실행할 케이스가 없습니다" }
    bad_input(path, cause) {
        "{path} is not an input that the judge could give: {cause}",
        "{path}: 채점에 나올 수 없는 입력입니다: {cause}"
    }
    no_inputs(path) { "there is no .in file in {path}", "{path} 폴더에 .in 파일이 없습니다" }

    // The command line.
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
