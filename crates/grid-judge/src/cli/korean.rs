//! The command line's help and its refusals in Korean.

use std::ffi::OsString;

use clap::builder::Resettable;
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command, Parser, ValueEnum};
use itertools::Itertools;

use crate::support::terminal;
use crate::support::words::Locale;

const TEMPLATE: &str = "{about}\n\n사용법: {usage}\n\n{all-args}{after-help}";
const AFTER_HELP: &str = "종료 코드: 0 모두 맞음, 1 틀린 풀이가 있음, 2 채점하지 못함.\n\
    샌드박스가 아닙니다. Landlock이 있는 리눅스가 아니면 풀이가 사용자의 파일을 읽을 수 있습니다.";

/// The Korean summary of each subcommand, by its name. Any other command gets [`JUDGE`].
const COMMANDS: [(&str, &str); 3] = [
    ("about", "문제 목록이나 한 문제의 규칙, 제한, 예제를 보여 줍니다"),
    ("gen", "채점에 나올 수 있는 입력 하나를 출력합니다"),
    ("export", "테스트 케이스를 다른 채점기가 읽을 수 있게 내보냅니다"),
];
const JUDGE: &str = "풀이를 채점하고, 더 줄일 수 없는 반례와 틀린 이유를 알려 줍니다";

/// The Korean help of each argument, by its id. Where an id means different things in different
/// commands, the command's name comes before it.
const ARGUMENTS: &[(&str, &str)] = &[
    ("export words", "백준 번호, 솔버 이름, 또는 문제 모음의 id. 그 뒤에 새 폴더나 빈 폴더"),
    (
        "words",
        "소스 파일이나 풀이를 찾을 폴더. 백준 번호나 문제 모음의 id를 먼저 적을 수 있고, 적지 않으면 경로에서 문제를 찾습니다",
    ),
    ("cmd", "파일 대신 채점할 셸 명령. 현재 폴더에서 실행합니다"),
    (
        "lang",
        "언어: c, cpp, java, kotlin, python, pypy, javascript, rust, go, csharp, swift [기본값: 확장자나 명령으로 판단]",
    ),
    ("input", "직접 만든 입력만 실행합니다: 파일, .in 파일이 든 폴더, 또는 표준 입력을 뜻하는 -"),
    (
        "add_cases",
        "문제의 케이스보다 먼저 실행할 내 입력: 파일이나 폴더. 옆에 정답 파일이 있으면 그것을 씁니다",
    ),
    ("trace", "반례나 --input의 입력에서 각 줄이 한 일을 보여 줍니다: Python, Java, C++, C"),
    ("find_fix", "통과하게 만드는 작은 수정도 찾아봅니다. 원본 파일은 바꾸지 않습니다"),
    ("fix_time", "수정을 찾는 시간(초) [기본값: 60]"),
    ("seed", "시드가 같으면 같은 입력이 나옵니다 [기본값: 1]"),
    ("export cases", "저장된 케이스 뒤에 붙일 생성 케이스의 수 [기본값: 200]"),
    (
        "cases",
        "저장된 케이스 뒤에 실행할 생성 케이스의 수 [기본값: 200개까지, 내장 문제의 기계어 풀이는 600개]",
    ),
    ("time_limit", "문제의 제한과 추가 시간 대신 쓸 케이스당 CPU 시간(초)"),
    ("memory_limit", "문제의 제한과 추가 메모리 대신 쓸 케이스당 메모리(MB)"),
    ("shrink_time", "반례를 줄이는 시간(초) [기본값: 4, 내장 문제의 기계어 풀이는 1.2]"),
    ("no_grow", "출제자가 쓰거나 생성한 입력만 씁니다"),
    ("save", "반례를 이 폴더에 .in과 .out 파일로 저장합니다"),
    ("json", "풀이마다 JSON 객체를 한 줄씩 출력합니다"),
    ("markdown", "표와 틀린 풀이의 보고서를 풀 리퀘스트용 마크다운으로 출력합니다"),
    ("since", "REV와의 공통 조상 이후에 바뀐 파일과 추적되지 않는 파일만 채점합니다"),
    ("locale", "출력 언어 [기본값: 시스템 언어]"),
    (
        "library",
        "문제 모음 폴더. 그 안의 문제를 번호나 경로로 고를 수 있습니다 [기본값: 데이터 폴더의 grid-judge/library] [환경 변수: GRID_JUDGE_LIBRARY]",
    ),
    ("folder", "문제 하나의 폴더. .in과 .out 파일 쌍만 있어도 됩니다"),
    ("reference", "정답을 내는 풀이"),
    ("generator", "시드를 인자로 받아 입력을 출력하는 프로그램"),
    ("validator", "입력을 읽고, 조건에 맞으면 종료 코드 0으로 끝나는 프로그램"),
    ("checker", "testlib의 체커처럼 출력이 맞는지 판정하는 프로그램"),
    (
        "tolerance",
        "단어 단위로 비교하고, 수는 절대 또는 상대 오차 E까지 허용합니다. 0이면 단어가 똑같아야 합니다",
    ),
    ("about problem", "백준 번호, 솔버 이름, 문제 모음의 id, 또는 제목의 일부"),
    ("problem", "백준 번호, 솔버 이름, 또는 문제 모음의 id"),
    ("hints", "자주 하는 실수도 보여 줍니다. 풀이가 드러날 수 있습니다"),
    ("shape", "입력의 모양 [기본값: 시드로 정함]"),
    ("list", "모양의 목록을 보여 줍니다"),
    ("format", "형식: pairs(파일 쌍), kattis(Kattis와 DOMjudge), qingdao, dmoj [기본값: pairs]"),
    ("with_caveats", "백준에는 없었을 수 있는 입력도 넣습니다. pairs 형식은 항상 넣습니다"),
];

/// Parses the command line, or ends the process with help or a refusal in the user's language.
pub fn parse<T: Parser>(words: Vec<OsString>) -> T {
    if locale_of(&words) != Locale::Ko {
        return T::parse_from(words);
    }
    let matches = translated(T::command()).try_get_matches_from(words);
    matches.and_then(|it| T::from_arg_matches(&it)).unwrap_or_else(|error| match refusal(&error) {
        Some(text) => {
            terminal::note(&text);
            std::process::exit(error.exit_code())
        }
        None => error.exit(),
    })
}

/// The locale that `--locale` or the system asks for. It is found by hand, since clap's own
/// messages depend on it.
fn locale_of(words: &[OsString]) -> Locale {
    let parts = words.iter().filter_map(|word| word.to_str()).flat_map(|word| word.splitn(2, '='));
    let asked = parts.tuple_windows().find(|(flag, _)| *flag == "--locale");
    asked.and_then(|(_, name)| Locale::from_str(name, true).ok()).unwrap_or_else(Locale::of_system)
}

fn translated(command: Command) -> Command {
    let name = command.get_name().to_owned();
    let about = COMMANDS.iter().find(|(it, _)| *it == name).map_or(JUDGE, |(_, about)| about);
    let flag = |id: &'static str, short: char, action: ArgAction, help: &'static str| {
        Arg::new(id).long(id).short(short).action(action).help(help).help_heading("옵션")
    };
    let version = command
        .get_version()
        .map(|_| flag("version", 'V', ArgAction::Version, "버전을 보여 줍니다"));
    let after_help = command.get_after_help().map(|_| AFTER_HELP.into());

    command
        .about(about)
        .after_help(Resettable::from(after_help))
        .help_template(TEMPLATE)
        .subcommand_help_heading("명령")
        .mut_args(|argument| translated_argument(&name, argument))
        .mut_subcommands(translated)
        .disable_help_flag(true)
        .disable_version_flag(true)
        .arg(flag("help", 'h', ArgAction::Help, "도움말을 보여 줍니다"))
        .args(version)
}

fn translated_argument(command: &str, argument: Arg) -> Arg {
    let id = argument.get_id().to_string();
    let help = ARGUMENTS.iter().find(|(key, _)| *key == format!("{command} {id}") || *key == id);
    let heading = match argument.get_help_heading() {
        _ if argument.is_positional() => "인자",
        Some(_) => "다른 문제",
        None => "옵션",
    };

    // Clap would add defaults and possible values in English, so they are hidden, and `ARGUMENTS`
    // gives them.
    let takes_a_value = argument.get_action().takes_values();
    argument
        .help(help.map_or("", |(_, help)| help))
        .long_help(None)
        .help_heading(heading)
        .hide_env(true)
        .hide_default_value(takes_a_value)
        .hide_possible_values(takes_a_value)
}

/// The Korean message for a wrong command line, or `None` if the `error` only shows help or the
/// version.
fn refusal(error: &clap::Error) -> Option<String> {
    let part = |kind: ContextKind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (argument, value) = (part(ContextKind::InvalidArg), part(ContextKind::InvalidValue));
    let cause = match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayVersion
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => return None,
        ErrorKind::UnknownArgument => format!("알 수 없는 인자입니다: {argument}"),
        ErrorKind::InvalidValue if value.is_empty() => format!("값이 빠졌습니다: {argument}"),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => {
            format!("{argument}에 쓸 수 없는 값입니다: {value}")
        }
        ErrorKind::MissingRequiredArgument => format!("필요한 인자가 빠졌습니다: {argument}"),
        ErrorKind::ArgumentConflict => {
            format!("함께 쓸 수 없습니다: {argument}, {}", part(ContextKind::PriorArg))
        }
        _ => "명령줄을 이해할 수 없습니다".to_owned(),
    };
    Some(format!("{cause}\n--help를 붙이면 사용법을 볼 수 있습니다."))
}
