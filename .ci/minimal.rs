//! Runs the fixtures on the solvers' minimal copies. `.ci/minimal` builds this program, and gives it
//! the testdata folder as its argument.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

type Outcome = Result<String, Box<dyn Error>>;
type Solve = fn(&[u8]) -> Outcome;

/// This is below the default bound, so that a fixture that needs the tuned method is refused at once.
const WORK_LIMIT: u64 = 500_000_000;
/// The fixtures in this group may need the tuned method, and so may be refused as too costly.
const LARGE_GROUP: &str = "beyond";

fn pipe_move(input: &[u8]) -> Outcome {
    let options = pipe_move::Options::new().work_limit(WORK_LIMIT);
    Ok(pipe_move::Room::read(input)?.count_with(&options)?.to_string())
}

fn road_count(input: &[u8]) -> Outcome {
    let options = road_count::Options::new().work_limit(WORK_LIMIT);
    Ok(road_count::City::read(input)?.count_with(&options)?.to_string())
}

fn horse_monkey(input: &[u8]) -> Outcome {
    let options = horse_monkey::Options::new().work_limit(WORK_LIMIT);
    let board = horse_monkey::Board::read(input)?;
    let moves = board.fewest_moves_with(&options)?;
    if let Ok(route) = board.route_with(&options) {
        assert_eq!(route.map(|route| route.moves().len()), moves);
    }
    if let Ok(distances) = board.distances_with(&options) {
        assert_eq!(distances.get(board.goal()), moves);
    }
    Ok(moves.map_or("-1".to_owned(), |moves| moves.to_string()))
}

/// Every input file under `folder`.
fn inputs(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(inputs(&path));
        } else if path.extension().is_some_and(|extension| extension == "in") {
            // A fixture with flags is for the command line, which a minimal copy lacks.
            if !path.with_extension("args").exists() {
                found.push(path);
            }
        }
    }
    found
}

/// Whether `solve` does what the fixture at `path` expects, as far as a minimal copy must.
fn check(solve: Solve, path: &Path) -> bool {
    let input = fs::read(path).unwrap();
    let is_utf16 = input.starts_with(b"\xff\xfe") || input.starts_with(b"\xfe\xff");
    let is_large = path.iter().any(|part| part == LARGE_GROUP);
    match (solve(&input), fs::read_to_string(path.with_extension("out"))) {
        (Ok(answer), expected) => expected.is_ok_and(|expected| answer == expected.trim()),
        (Err(error), Ok(_)) => is_utf16 || is_large && error.to_string().contains("too costly"),
        (Err(_), Err(_)) => true,
    }
}

fn main() {
    let testdata = PathBuf::from(std::env::args().nth(1).unwrap());
    let solvers: [(&str, Solve); 3] =
        [("pipe-move", pipe_move), ("road-count", road_count), ("horse-monkey", horse_monkey)];

    for (name, solve) in solvers {
        let paths = [inputs(&testdata.join(name)), inputs(&testdata.join("common"))].concat();
        let failed: Vec<_> = paths.iter().filter(|path| !check(solve, path)).collect();
        assert!(failed.is_empty(), "{failed:#?}");
        println!("{name}: {} fixtures", paths.len());
    }

    // The solvers were vendored together, so one `Grid` serves two of them.
    let grid = pipe_move::Grid::new(3, 3).unwrap();
    assert_eq!(horse_monkey::Board::new(grid, 0).unwrap().fewest_moves(), Ok(Some(4)));

    // The tuned method would answer this, so the refusal shows that the copy really lacks it.
    let huge = road_count::City::new(100_000, 100_000, []).unwrap();
    assert_eq!(huge.count().unwrap_err().remedy(), road_count::Remedy::Modulus);
}
