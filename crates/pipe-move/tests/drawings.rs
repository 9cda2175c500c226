//! Checks the drawings: text, tables and SVG pictures.
#![cfg(feature = "draw")]

use pipe_move::{Grid, Room};

fn parse(input: &str) -> Room {
    input.replace('/', "\n").parse().unwrap()
}

#[test]
fn the_picture_in_the_readme_is_current() {
    let svg = include_str!("../picture.in").parse::<Room>().unwrap().svg().unwrap();
    assert!(
        include_str!("../picture.svg").starts_with(&svg),
        "run pipe-move picture.in --svg picture.svg"
    );
}

#[test]
fn with_no_route_what_can_be_reached_is_marked() {
    let stuck = parse("3/0 0 0/0 0 0/0 0 1");
    assert!(
        stuck
            .show()
            .unwrap()
            .to_string()
            .starts_with("  1 2 3\n1 = o o\n2 . . o\n3 . . #\nno route")
    );
    assert!(stuck.svg().unwrap().contains("<title>No "));
}

#[test]
fn the_judges_largest_is_drawn_and_a_larger_one_is_refused_by_name() {
    let (largest, larger) = (
        Room::new(Grid::new(16, 16).unwrap()).unwrap(),
        Room::new(Grid::new(2, 257).unwrap()).unwrap(),
    );
    assert!(largest.show().is_ok() && largest.table(None).is_ok() && largest.svg().is_ok());
    for refusal in [larger.show().err(), larger.table(None).err(), larger.svg().err()] {
        assert!(refusal.unwrap().to_string().contains("the limit is 256 columns"));
    }
}
