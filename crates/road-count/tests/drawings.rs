//! Checks the drawings: text, tables and SVG pictures.
#![cfg(feature = "draw")]

use road_count::City;

fn parse(input: &str) -> City {
    input.replace('/', "\n").parse().unwrap()
}

#[test]
fn the_picture_in_the_readme_is_current() {
    let svg = include_str!("../picture.in").parse::<City>().unwrap().svg().unwrap();
    assert!(
        include_str!("../picture.svg").starts_with(&svg),
        "run road-count picture.in --svg picture.svg"
    );
}

#[test]
fn with_no_route_what_can_be_reached_is_marked() {
    let stuck = parse("1 1/2/0 0 1 0/0 1 1 1");
    assert!(
        stuck
            .show()
            .unwrap()
            .to_string()
            .starts_with("x\\y 0   1\n  0 o - o\n    X   X\n  1 + - +\nno route")
    );
    assert!(stuck.svg().unwrap().contains("<title>No "));
}

#[test]
fn the_judges_largest_is_drawn_and_a_larger_one_is_refused_by_name() {
    let (largest, larger) = (City::new(100, 100, []).unwrap(), City::new(1, 256, []).unwrap());
    assert!(largest.show().is_ok() && largest.table(None).is_ok() && largest.svg().is_ok());
    for refusal in [larger.show().err(), larger.table(None).err(), larger.svg().err()] {
        assert!(refusal.unwrap().to_string().contains("the limit is 256 columns"));
    }
}
