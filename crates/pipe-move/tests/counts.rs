//! Checks counts against known answers, and checks what is refused.

use std::sync::Mutex;

use pipe_move::{Grid, Method, Modulus, Options, Point, Progress, Remedy, Room, RoomError};
use rstest::rstest;

fn room(side: usize, walls: &[(usize, usize)]) -> Room {
    Room::new(
        Grid::from_fn(side, side, |cell| walls.contains(&(cell.row + 1, cell.col + 1))).unwrap(),
    )
    .unwrap()
}

#[rstest]
#[case(2, &[], 0)]
#[case(3, &[], 1)]
#[case(4, &[], 3)]
#[case(5, &[(1, 3)], 0)]
#[case(6, &[(2, 2)], 13)]
#[case(8, &[], 279)]
#[case(14, &[], 317_310)]
#[case(15, &[], 1_037_238)]
#[case(4, &[(1, 1)], 0)]
#[case(4, &[(1, 2)], 0)]
#[case(4, &[(4, 4)], 0)]
fn every_method_gives_the_known_answer(
    #[case] side: usize,
    #[case] walls: &[(usize, usize)],
    #[case] expected: u64,
    #[values(Method::Auto, Method::Dfs, Method::Dp)] method: Method,
) {
    let (room, options) = (room(side, walls), Options::new().method(method));
    assert_eq!(room.count_with(&options).unwrap(), expected);
    for modulus in [1, 2, 1000] {
        assert_eq!(
            room.count_mod_with(Modulus::new(modulus).unwrap(), &options),
            Ok(expected % modulus)
        );
    }
}

#[rstest]
#[case(22, "4345413252")]
#[case(40, "10855202636760297537")]
#[case(100, "393129018838350529125704873956205869332956308266885")]
fn large_counts_are_exact(
    #[case] side: usize,
    #[case] expected: &str,
    #[values(Method::Auto, Method::Dp)] method: Method,
) {
    assert_eq!(
        room(side, &[]).count_with(&Options::new().method(method)).unwrap().to_string(),
        expected
    );
}

#[rstest]
fn the_largest_counts_in_machine_words_do_not_overflow(#[values(62, 63, 64, 65, 80)] sides: usize) {
    for rows in 1..sides - 1 {
        let room = Room::new(Grid::new(rows, sides - rows).unwrap()).unwrap();
        assert_eq!(room.count(), room.count_with(&Options::new().method(Method::Dp)), "{rows}");
    }
}

#[rstest]
fn threads_change_nothing(
    #[values((900, 900), (1500, 300), (7, 60_000))] size: (usize, usize),
    #[values(1, 2, 5)] threads: usize,
) {
    let is_wall = |cell: Point| {
        (cell.row * 31 + cell.col * cell.col) % 97 == 50 && (size.0 > 7 || cell.row == 3)
    };
    let room = Room::new(Grid::from_fn(size.0, size.1, is_wall).unwrap()).unwrap();
    let expected = room.count_with(&Options::new().method(Method::Dp)).unwrap();
    let options = Options::new().threads(threads);
    assert!(expected > u64::from(u32::MAX));
    assert_eq!(room.count_with(&options).unwrap(), expected);
    assert_eq!(room.count_mod_with(Modulus::MAX, &options), Ok(expected.remainder(Modulus::MAX)));
}

#[rstest]
#[case(Method::Dfs, 60_000_000_000, Remedy::Auto)]
#[case(Method::Dp, 30_000_000, Remedy::Auto)]
#[case(Method::Auto, 1_500_000, Remedy::Modulus)]
#[case(Method::Auto, 1000, Remedy::SmallerProblem)]
fn costly_work_is_refused_before_it_starts(
    #[case] method: Method,
    #[case] limit: u64,
    #[case] remedy: Remedy,
) {
    let report = |_| panic!("no work should be done");
    let options = Options::new().method(method).work_limit(limit).progress(&report);
    assert_eq!(room(1000, &[]).count_with(&options).unwrap_err().remedy(), remedy);
}

#[test]
fn a_table_that_would_not_fit_in_memory_is_refused() {
    // Two rows of three counts are 60 million numbers, and each would take more than 40 bytes.
    let room = Room::new(Grid::new(5, 10_000_000).unwrap()).unwrap();
    let refusal = room.count_with(&Options::new().method(Method::Dp)).unwrap_err();
    assert_eq!(refusal.remedy(), Remedy::Auto);
}

#[test]
fn progress_grows_towards_its_total() {
    let seen: Mutex<Vec<Progress>> = Mutex::default();
    let report = |progress| seen.lock().unwrap().push(progress);
    room(600, &[]).count_with(&Options::new().threads(1).progress(&report)).unwrap();
    let seen = seen.into_inner().unwrap();
    assert!(seen.len() > 10 && seen.is_sorted_by_key(|progress| progress.done));
    assert!(seen.iter().all(|progress| Some(progress.done) <= progress.total));
}

#[test]
fn a_room_needs_space_for_the_pipe() {
    assert_eq!(Room::new(Grid::new(5, 1).unwrap()), Err(RoomError::TooNarrow));
    assert_eq!(Room::new(Grid::new(10_001, 10_000).unwrap()), Err(RoomError::TooLarge));
}

#[rstest]
#[case(room(14, &[]), true)]
#[case(room(15, &[]), false)]
#[case(room(16, &[(16, 16)]), true)]
#[case(room(17, &[(17, 17)]), false)]
#[case(room(3, &[(1, 2)]), false)]
fn strict_reading_holds_the_judges_promises(#[case] room: Room, #[case] is_legal: bool) {
    assert_eq!(Room::read_strict(room.to_string().as_bytes()).is_ok(), is_legal);
}
