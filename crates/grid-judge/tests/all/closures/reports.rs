//! A report in each of its forms.

use grid_judge::report::{Row, Style, json, markdown, text};
use serde_json::json;
use textwrap::core::display_width;

use super::wrong_programs::pipe;
use super::*;

fn with_a_right_angle() -> Report {
    report_on("17070", |input| pipe(input, &["turns right from down"]))
}

#[test]
fn a_report_is_korean_and_wrapped_by_display_width() {
    let context = text::Context {
        style: Style::plain(Locale::Ko),
        repeat: String::new(),
        can_find_fix: true,
        saved_as: None,
        is_on_own_inputs: false,
    };
    let page = text::render(&with_a_right_angle(), &context);
    for phrase in ["반례", "right-angle-turn", "# 벽", "--find-fix", "틀렸습니다 (WA)"] {
        assert!(page.contains(phrase), "no `{phrase}` in:\n{page}");
    }
    assert!(page.lines().all(|line| display_width(line) <= 88), "{page}");
}

#[test]
fn json_has_the_minimal_input_and_the_mistake() {
    let asked = json::Asked { fix: false, own_inputs: false };
    let report = json::of_report(&with_a_right_angle(), None, asked, Locale::En);
    let values = ["problem", "verdict", "seed", "mistake"].map(|key| &report[key]);
    assert_eq!(json!(values), json!([17070, "WA", 1, "right-angle-turn"]), "{report}");

    // A pipe first points down in the third column, so a turn to the right needs a fourth.
    let input = report["input"].as_str().unwrap();
    assert_eq!(numbers(input)[0], 4, "{input}");
    assert_eq!(report["expected"], pipe(input, &[]).to_string());
}

#[test]
fn a_row_has_the_verdict_and_the_mistake() {
    let row = markdown::row(&Row::of_report("a.c", &with_a_right_angle(), Locale::En));
    assert!(row.starts_with("| a.c | 17070 | WA |") && row.contains("right-angle-turn"), "{row}");
}
