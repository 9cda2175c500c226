use std::fs;

use crate::support::{run, xtask};

#[test]
fn the_seed_decides_the_input() {
    let input =
        |seed| run(xtask().args(["gen", "1600", "--shape", "medium", "--seed", seed])).stdout;
    assert_eq!(input("7"), input("7"));
    assert_ne!(input("7"), input("8"));
    assert!(horse_monkey::Board::read_strict(input("7").as_bytes()).is_ok());
}

#[test]
fn shapes_are_listed_and_an_unknown_one_is_refused() {
    run(xtask().args(["gen", "road-count", "--list"])).expect(0, &["huge-on-the-way"]);
    run(xtask().args(["gen", "road-count", "--shape", "maze"])).expect(2, &["--list"]);
}

#[test]
fn export_writes_numbered_pairs_and_overwrites_nothing() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, mut export) = (scratch.path().join("new/set"), xtask());
    export.args(["export", "17070", "--cases", "20"]).arg(&folder);
    run(&mut export).expect(0, &[]);
    let read = |name: String| fs::read_to_string(folder.join(name)).unwrap();
    let count = fs::read_dir(&folder).unwrap().count() / 2;
    assert!(count > 30);
    for number in 1..=count {
        let room = pipe_move::Room::read_strict(read(format!("{number}.in")).as_bytes()).unwrap();
        assert_eq!(read(format!("{number}.out")), format!("{}\n", room.routes().count()));
    }
    run(&mut export).expect(2, &["not empty"]);
}
