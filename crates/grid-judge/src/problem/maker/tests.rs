//! The maker on traces that are written by hand: a count, and then a list of that many numbers.

use itertools::Itertools;

use super::draws::{self, Draws};
use super::*;
use crate::problem::Random;

const COUNT: ReadCall = 0;
const ITEM: ReadCall = 2;

fn list(items: &[i64]) -> Trace {
    let tokens = items.iter().map(|item| format!("t {ITEM} {item}\n")).join("");
    let count = items.len();
    Trace::parse(&format!(
        "b {COUNT} 1 500 N\nt {COUNT} {count}\nn\nb {ITEM} 1 99 a\n{tokens}n\n.\n"
    ))
    .unwrap()
}

fn smaller(items: &[i64]) -> (Vec<String>, bool) {
    let examples = vec![list(&[1]), list(&[4, 9]), list(&[7, 7, 2])];
    let smaller = smaller_traces(
        list(items),
        &Distribution { counts: [COUNT].into(), ..Distribution::of_examples(examples) },
    );
    let texts =
        (0..smaller.count()).filter_map(|index| smaller.edited(index)).map(|trace| trace.text());
    (texts.collect(), smaller.is_exhaustive)
}

#[test]
fn a_trace_gives_its_input_back_and_a_broken_one_is_none() {
    assert_eq!(list(&[5, 8]).text(), "2\n5 8\n");
    assert!(Trace::parse("b 0 1 500 N\nt 0 2\nn\n").is_none());
}

#[test]
fn an_item_goes_with_its_count_kept_in_step() {
    let (texts, _) = smaller(&[5, 8, 6]);
    for expected in ["2\n8 6\n", "2\n5 6\n", "2\n5 8\n", "3\n1 1 1\n"] {
        assert!(texts.iter().any(|text| text == expected), "{expected:?} is not in {texts:?}");
    }
}

#[test]
fn each_single_item_of_a_long_list_is_tried_before_it_is_called_minimal() {
    let items = (0..201).map(|index| 1 + index % 99).collect_vec();
    let (texts, is_exhaustive) = smaller(&items);
    assert!(is_exhaustive);
    for index in 0..items.len() {
        let others = [&items[..index], &items[index + 1..]].concat();
        assert!(texts.contains(&list(&others).text()), "{index}");
    }
    assert!(!smaller(&[3; 1001]).1);
}

#[test]
fn a_reply_that_was_cut_off_keeps_its_whole_inputs() {
    let drawn = Drawn::parse("s 0 1 2 2 500\nvalid 6\n2\n5 8\nrefused\nvalid 6\n2\n");
    let endings = drawn.iter().map(|drawn| drawn.ending.clone()).collect_vec();
    assert_eq!(endings, [Ending::Valid("2\n5 8\n".to_owned()), Ending::Refused]);
    assert_eq!(drawn[0].summary.at(COUNT).high, 500);
}

#[test]
fn draws_only_get_lighter_and_a_list_shrinks_with_its_count() {
    let original: Draws = vec![(10, vec![2]), (20, vec![5, 0, 9])];
    let smaller = draws::smaller(&original);
    assert!(smaller.iter().all(|draws| draws::weight(draws) < draws::weight(&original)));
    assert!(smaller.contains(&vec![(10, vec![1]), (20, vec![5, 9])]), "{smaller:?}");
}

#[test]
fn varied_draws_reach_both_ends() {
    let example: Draws = vec![(10, vec![2])];
    let mut random = Random::new(1);
    let tapes = (0..50).map(|_| draws::varied(&[&example], &mut random).remove(0).1).collect_vec();
    assert!(tapes.contains(&vec![0, 0]) && tapes.contains(&vec![u64::MAX; 2]));
}
