//! A report in each of its forms.

use grid_judge::report::{Row, Style, json, markdown, text};
use rstest::rstest;
use serde_json::json;
use textwrap::core::display_width;

use super::wrong_programs::pipe;
use super::*;

fn with_a_right_angle() -> Report {
    report_on("17070", |input| pipe(input, &["turns right from down"]))
}

fn rendered(report: &Report, locale: Locale) -> String {
    let context = text::Context {
        style: Style::plain(locale),
        repeat: String::new(),
        can_find_fix: true,
        can_trace: false,
        shows_trace: false,
        saved_as: None,
        is_on_own_inputs: false,
    };
    text::render(report, &context)
}

#[test]
fn a_report_is_korean_and_wrapped_by_display_width() {
    let page = rendered(&with_a_right_angle(), Locale::Ko);
    for phrase in ["반례", "right-angle-turn", "# 벽", "--find-fix", "틀렸습니다 (WA)"] {
        assert!(page.contains(phrase), "no `{phrase}` in:\n{page}");
    }
    assert!(page.lines().all(|line| display_width(line) <= 88), "{page}");
}

#[test]
fn json_has_the_minimal_input_and_the_mistake() {
    let asked = json::Asked { fix: false, own_inputs: false, trace: false };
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

#[rstest]
#[case::accepted(0, 1)]
#[case::wrong(1, 0)]
fn javas_package_and_class_name_take_one_line_of_an_acceptance(
    #[case] error: i128,
    #[case] lines: usize,
) {
    use grid_judge::judging::explain::Finding;
    use grid_judge::language::Leniency;

    let mut report = report_on("1577", |input| right("1577", input) + error);
    let leniencies = [Leniency::Package, Leniency::ClassName("Roads".into())];
    report.findings.extend(leniencies.map(Finding::WouldNotSubmit));
    let text = rendered(&report, Locale::En);
    assert_eq!(
        text.lines().filter(|line| line.contains("package") || line.contains("Main")).count(),
        lines,
        "{text}"
    );
}
