//! Korean translations of the errors that the solvers give for bad input. The solvers themselves
//! have only English messages, so that a solver stays small when its source is copied elsewhere.

use grid_io::{ReadError, ReadErrorKind};
use regex_lite::Regex;

use crate::support::words::{Locale, Text};

/// Patterns of the English messages, each with its Korean. The first pattern that matches is used.
const CAUSES: &[(&str, &str)] = &[
    ("the input is empty", "입력에 수가 하나도 없습니다"),
    (r"the .* ([A-Z]), but the input ends$", "$1 값이 나오기 전에 입력이 끝났습니다"),
    (
        r"([A-Z]) within the limits?, (\d+) to (\d+), but found (\d+)",
        "$1 값은 $2 이상 $3 이하여야 하는데 ${4}입니다",
    ),
    (
        r"(\d+) (?:row|road)s?, but the input ends after (\d+)",
        "${1}줄이 와야 하는데 ${2}줄 뒤에 입력이 끝났습니다",
    ),
    (
        r"(\d+) cells? in row (\d+), but found (\d+);.*swapped",
        "${2}행에 칸이 ${1}개 있어야 하는데 ${3}개입니다. 가로와 세로의 순서가 바뀐 것 같습니다",
    ),
    (
        r"(\d+) cells? in row (\d+), but found (\d+)",
        "${2}행에 칸이 ${1}개 있어야 하는데 ${3}개입니다",
    ),
    (r"a row of (\d+) cells?", "한 행에 칸이 ${1}개 있어야 하는데 더 많습니다"),
    (
        r"(\d+) numbers for a road, but found (\d+)",
        "도로 하나에 수가 ${1}개 있어야 하는데 ${2}개입니다",
    ),
    (
        r"crossing (\(.*?\)) is outside the city, .* to (\(.*?\))",
        "교차로 $1 위치가 (0, 0)부터 ${2}까지인 도시를 벗어납니다",
    ),
    (
        r"ends (\(.*?\)) and (\(.*?\)) are not one apart",
        "도로의 두 끝점 $1, $2 사이의 거리가 1이 아닙니다",
    ),
    ("a cell, 0 or 1", "칸의 값은 0이나 1이어야 합니다"),
    (
        "the end of the input",
        "입력이 끝나야 할 곳에 내용이 더 있습니다. 줄이 너무 많거나 예제 출력까지 붙여 넣지 않았는지 확인하세요",
    ),
    ("far too large", "수가 너무 큽니다"),
];

pub fn in_both_languages(error: ReadError) -> Text {
    Text::with(|locale| match locale {
        Locale::En => error.to_string(),
        Locale::Ko => in_korean(&error),
    })
}

fn in_korean(error: &ReadError) -> String {
    let mut text = format!("{}번째 줄, {}번째 글자: ", error.line(), error.column());
    let known = CAUSES.iter().find_map(|(english, korean)| {
        let pattern = Regex::new(english).expect("the pattern is valid");
        Some((pattern.captures(error.message())?, korean))
    });
    match (known, error.kind()) {
        (Some((found, korean)), _) => found.expand(korean, &mut text),
        (_, ReadErrorKind::Syntax) => text += "0 이상의 정수가 와야 할 곳에 다른 내용이 있습니다",
        (_, ReadErrorKind::Shape) => text += "수의 개수가 입력 형식과 맞지 않습니다",
        _ => text += "문제 조건에 맞지 않는 값입니다",
    }

    // The excerpt of the line needs no translation.
    for line in error.to_string().lines().filter(|line| line.starts_with("  |")) {
        text += &format!("\n{line}");
    }
    text
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("1600", "", "수가 하나도 없습니다")]
    #[case("1600", "1\n2", "H 값이 나오기 전에")]
    #[case("17070", "1\n0", "N 값은 2 이상 10000 이하여야 하는데 1입니다")]
    #[case("17070", "3\n0 0 0\n", "3줄이 와야 하는데 1줄 뒤에")]
    #[case("1600", "0\n2 3\n0 0 0\n0 0 0\n", "가로와 세로의 순서")]
    #[case("17070", "3\n0 0 0\n0 0\n0 0 0", "2행에 칸이 3개 있어야 하는데 2개입니다")]
    #[case("17070", "3\n0 0 2", "2번째 줄, 5번째 글자: 칸의 값은 0이나 1이어야 합니다\n  | 0 0 2")]
    #[case("1577", "1 1\n1\n0 0 1\n", "수가 4개 있어야 하는데 3개")]
    #[case("1577", "1 1\n1\n0 0 1 1\n", "두 끝점 (0, 0), (1, 1) 사이")]
    #[case("1577", "1 1\n1\n1 1 2 1\n", "교차로 (2, 1) 위치가")]
    #[case("1577", "1 1\n0\n2\n", "내용이 더 있습니다")]
    #[case("1577", "1 -1\n0\n", "0 이상의 정수")]
    fn a_refusal_has_its_details_in_korean(
        #[case] problem: &str,
        #[case] input: &str,
        #[case] phrase: &str,
    ) {
        let error =
            (crate::problem::builtin::find(problem).unwrap().read)(input.as_bytes()).err().unwrap();
        assert!(in_korean(&error).contains(phrase), "{}", in_korean(&error));
    }
}
