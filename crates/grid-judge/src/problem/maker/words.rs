//! The descriptions of the large inputs, for the report.

use crate::support::words::{Text, sentences};

pub static AUTHORS: Text = Text::new(
    "the largest sizes, with values like the authors'",
    "최대 크기이고 값은 출제자의 입력과 비슷함",
);
pub static UNIFORM: Text = Text::new(
    "large sizes, with random values from the whole range",
    "크기가 크고 값은 전체 범위에서 무작위",
);
pub static RISING: Text = Text::new(
    "large sizes, with rising values; a graph is one long path, and a board has one winding way",
    "크기가 크고 값은 오름차순. 그래프는 일자 모양이고 격자판은 구불구불한 외길",
);
pub static LOWEST: Text = Text::new(
    "large sizes, with the lowest values; a graph is a star",
    "크기가 크고 값은 모두 최솟값. 그래프는 별 모양",
);
pub static FALLING: Text = Text::new(
    "large sizes, with falling values, or pairs of which one rises as the other falls; a graph has many edges between the same vertices",
    "크기가 크고 값은 내림차순. 두 수의 쌍은 한쪽이 커질수록 다른 쪽이 작아지고, 그래프는 중복 간선이 많음",
);
pub static NEAR_GOAL: Text = Text::new(
    "a large graph with many edges of falling cost between the same vertices, and a goal next to the start",
    "같은 정점 사이에 비용이 줄어드는 간선이 많고, 도착점이 출발점 바로 옆인 큰 그래프",
);
pub static ALTERNATING: Text = Text::new(
    "large sizes, with low and high values by turns; a graph is dense",
    "크기가 크고 작은 값과 큰 값이 번갈아 나옴. 그래프는 밀집 그래프",
);
pub static HIGHEST: Text = Text::new(
    "the largest sizes, with the highest values; a graph is one long path",
    "최대 크기이고 값은 모두 최댓값. 그래프는 일자 모양",
);
pub static REPEATED: Text = Text::new(
    "large sizes, with pieces of the authors' inputs repeated",
    "출제자의 입력 일부를 반복해서 크게 만듦",
);
pub const MOST_TEST_CASES: Text =
    Text::new("many small test cases in one input", "한 입력에 작은 테스트 케이스 여러 개");

sentences! { Text:
    largest_alone(name) { "the largest {name}, with the other sizes small", "{name}만 최대이고 나머지 크기는 작음" }
}
