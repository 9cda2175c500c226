//! Text, tables and pictures.
#![cfg(feature = "draw")]

use horse_monkey::{Board, Grid};

fn parse(input: &str) -> Board {
    input.replace('/', "\n").parse().unwrap()
}

#[test]
fn the_picture_in_the_readme_is_current() {
    let svg = include_str!("../picture.in").parse::<Board>().unwrap().svg().unwrap();
    assert!(
        include_str!("../picture.svg").starts_with(&svg),
        "run horse-monkey picture.in --svg picture.svg"
    );
}

#[test]
fn with_no_route_what_can_be_reached_is_marked() {
    let stuck = parse("1/5 2/0 1 0 1 0/0 1 0 1 0");
    assert!(
        stuck
            .show()
            .unwrap()
            .to_string()
            .starts_with("  0 1 2 3 4\n0 S # o # .\n1 o # o # .\nno route")
    );
    assert!(stuck.svg().unwrap().contains("<title>No "));
}

#[test]
fn the_judges_largest_is_drawn_and_a_larger_one_is_refused_by_name() {
    let (largest, larger) = (
        Board::new(Grid::new(200, 200).unwrap(), 30).unwrap(),
        Board::new(Grid::new(1, 257).unwrap(), 0).unwrap(),
    );
    assert!(largest.show().is_ok() && largest.table().is_ok() && largest.svg().is_ok());
    for refusal in [larger.show().err(), larger.table().err(), larger.svg().err()] {
        assert!(refusal.unwrap().to_string().contains("the limit is 256 columns"));
    }
}
