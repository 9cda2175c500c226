//! What the name of each large input means.

use crate::support::words::{Text, sentences};

pub const AUTHORS: Text = Text::new(
    "the largest sizes, with values like the authors'",
    "최대 크기에 출제자의 입력과 비슷한 값",
);
pub const UNIFORM: Text = Text::new(
    "large sizes, with random values from the whole range",
    "큰 크기에 전체 범위의 무작위 값",
);
pub const RISING: Text = Text::new(
    "large sizes, with rising values; a graph is one long path, and a board has one winding way",
    "큰 크기에 오름차순 값. 그래프는 긴 일자 모양, 판은 구불구불한 길 하나",
);
pub const LOWEST: Text = Text::new(
    "large sizes, with the lowest values; a graph is a star",
    "큰 크기에 가장 작은 값. 그래프는 별 모양",
);
pub const FALLING: Text = Text::new(
    "large sizes, with falling values, or pairs of which one rises as the other falls; a graph has many edges between the same vertices",
    "큰 크기에 내림차순 값(두 수의 쌍은 하나가 커질 때 다른 하나가 작아짐). 그래프는 같은 정점 사이에 간선이 많은 모양",
);
pub const NEAR_GOAL: Text = Text::new(
    "a large graph with many edges of falling cost between the same vertices, and a goal next to the start",
    "같은 정점 사이에 비용이 줄어드는 간선이 많고, 도착점이 출발점 바로 옆인 큰 그래프",
);
pub const ALTERNATING: Text = Text::new(
    "large sizes, with low and high values by turns; a graph is dense",
    "큰 크기에 작은 값과 큰 값이 번갈아 나옴. 그래프는 간선이 빽빽한 모양",
);
pub const HIGHEST: Text = Text::new(
    "the largest sizes, with the highest values; a graph is one long path",
    "최대 크기에 가장 큰 값. 그래프는 긴 일자 모양",
);
pub const REPEATED: Text = Text::new(
    "large sizes, with pieces of the authors' inputs repeated",
    "큰 크기에 출제자 입력의 일부를 반복",
);
pub const MOST_TEST_CASES: Text =
    Text::new("many small test cases in one input", "한 입력에 작은 테스트 케이스 여러 개");

sentences! { Text:
    largest_alone(name) { "the largest {name}, with the other sizes small", "{name}만 최대이고 나머지 크기는 작음" }
}
