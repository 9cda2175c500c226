//! The messages about a problem's files.

use crate::support::words::{Text, sentences};

pub const IS_INTERACTIVE: Text = Text::new(
    "this problem is interactive: a solution must talk with the problem's own program, and this judge only \
     gives an input and reads an output",
    "인터랙티브 문제입니다. 풀이가 문제 쪽 프로그램과 대화해야 하는데, 이 채점기는 입력을 주고 출력을 읽기만 합니다",
);
pub const GIVES_SCORES: Text = Text::new(
    "this problem's output validator gives scores, and this judge knows only right and wrong",
    "이 문제의 출력 검증기는 부분 점수를 매기는데, 이 채점기는 맞고 틀림만 판정합니다",
);
pub const NO_SINGLE_OUTPUT_VALIDATOR: Text = Text::new(
    "this problem needs its own output validator, which must be one source file with its headers, or Python \
     files with a __main__.py, in a language that the judge builds, and with no `build` or `run` script",
    "이 문제에는 전용 출력 검증기가 필요합니다. 검증기는 채점기가 빌드할 수 있는 언어의 소스 파일 하나와 그 헤더, \
     또는 __main__.py가 있는 Python 파일들이어야 합니다. `build`나 `run` 스크립트는 없어야 합니다",
);
pub const JUDGES_THE_SOURCE: Text = Text::new(
    "this problem has a static validator, which judges a solution's source, and this judge only runs it",
    "이 문제에는 풀이의 소스를 검사하는 정적 검증기가 있는데, 이 채점기는 풀이를 실행하기만 합니다",
);

sentences! { Text:
    unsupported_type(kind) {
        "this problem is of the type `{kind}`, and this judge only gives one input and reads one output",
        "`{kind}` 유형의 문제입니다. 이 채점기는 입력 하나를 주고 출력 하나를 읽기만 합니다"
    }
    gives_a_file(name) {
        "this problem gives a solution the file {name}, and this judge gives only stdin",
        "이 문제는 풀이에 {name} 파일을 주는데, 이 채점기는 표준 입력만 줍니다"
    }
    gives_arguments(place) {
        "this problem gives a solution `args` on its command line in {place}, and this judge gives only stdin",
        "이 문제는 {place}의 `args`로 풀이에 명령줄 인자를 주는데, 이 채점기는 표준 입력만 줍니다"
    }
    holds_no_problem(id) {
        "`{id}` holds no case and no program that the judge can read. It reads:\n\
         - pairs: 1.in with 1.out, 1.ans or 1.a; input1.txt with output1.txt; in1.txt with ans1.txt; \
         input/1.txt with output/1.txt; also under samples, tests, testcases, data or subtask1\n\
         - programs: correct.*, generator.*, singlegen.*, validator.* and checker.*, with metadata.yaml\n\
         - a Kattis package, with problem.yaml",
        "`{id}` 폴더에는 채점기가 읽을 수 있는 케이스도 프로그램도 없습니다. 읽을 수 있는 형식:\n\
         - 파일 쌍: 1.in과 1.out, 1.ans 또는 1.a. input1.txt와 output1.txt. in1.txt와 ans1.txt. \
         input/1.txt와 output/1.txt. samples, tests, testcases, data, subtask1 폴더 안에 있어도 됩니다\n\
         - 프로그램: correct.*, generator.*, singlegen.*, validator.*, checker.*와 metadata.yaml\n\
         - problem.yaml이 있는 Kattis 패키지"
    }
    not_understood(names) { "These files were not used: {names}", "쓰지 않은 파일: {names}" }
}

sentences! { crate::Error:
    missing_library(path) {
        "the library {path} does not exist",
        "문제 모음 {path} 폴더가 없습니다"
    }
    empty_library(path) {
        "The library {path} is empty: it holds no problem",
        "문제 모음 {path} 폴더가 비어 있습니다. 문제가 하나도 없습니다"
    }
    library_is_deeper(path, inner) {
        "The library is one folder too deep: it is in {inner}. Move what that folder holds up to {path}",
        "문제 모음이 한 단계 더 깊은 {inner} 폴더에 있습니다. 그 안의 내용을 {path} 폴더로 옮기세요"
    }
    library_is_one_problem(path) {
        "The library {path} is one folder too deep: it is one problem's folder. Name the folder above it, \
         or give it with --problem",
        "문제 모음으로 지정한 {path} 폴더는 문제 하나의 폴더입니다. 그 위의 폴더를 지정하거나 --problem으로 알려 주세요"
    }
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
        "{path}, line {line}: `{key}` must be one positive number, with no unit",
        "{path}, {line}번째 줄: `{key}` 값은 단위 없는 양수 하나여야 합니다"
    }
    absurd_limit(path, line, key) {
        "{path}, line {line}: `{key}` is too small or too large to be meant; check its unit",
        "{path}, {line}번째 줄: `{key}` 값이 너무 작거나 너무 큽니다. 단위를 확인하세요"
    }
    bad_flag(path, line, key) {
        "{path}, line {line}: `{key}` must be true or false",
        "{path}, {line}번째 줄: `{key}` 값은 true나 false여야 합니다"
    }
    unknown_setting(path, line, key) {
        "{path}, line {line}: `{key}` looks like a setting, and is none. The settings are timeLimitMs, \
         memoryLimitMb, tolerance, isSpecialJudge and outputOnly",
        "{path}, {line}번째 줄: `{key}` 설정은 없습니다. 쓸 수 있는 설정은 timeLimitMs, memoryLimitMb, \
         tolerance, isSpecialJudge, outputOnly입니다"
    }
    bad_validator_flag(flag) {
        "the package gives the default output validator `{flag}`, which is unknown or lacks its number",
        "패키지가 기본 출력 검증기에 넘기는 `{flag}` 인자를 알 수 없거나, 그 뒤에 와야 할 수가 빠졌습니다"
    }
    odd_ending(name) {
        "the package is `space_change_sensitive`, and the answer to {name} ends with white space that the \
         judge cannot compare: only spaces, and then line breaks, may end it",
        "`space_change_sensitive` 패키지인데 {name}의 정답이 채점기가 비교할 수 없는 공백으로 끝납니다. 끝에는 \
         공백 문자와 그 뒤의 줄 바꿈만 올 수 있습니다"
    }
    unknown_language(path) {
        "cannot tell the language of {path} from its extension",
        "{path}: 확장자로 언어를 알 수 없습니다"
    }
    two_answer_files(one, other) {
        "{one} and {other} are both the answer to one input, and they differ; remove one",
        "{one} 파일과 {other} 파일은 같은 입력의 정답인데 내용이 다릅니다. 하나를 지우세요"
    }
    two_checkers(one, other) {
        "{one} and {other} are both checkers; remove one",
        "{one} 파일과 {other} 파일이 둘 다 체커입니다. 하나를 지우세요"
    }
}
