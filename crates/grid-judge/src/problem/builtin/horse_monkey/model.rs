//! Wrong solvers: the breadth-first search, with some of its rules bent.

use horse_monkey::Point;
use itertools::{Itertools, iproduct};

use super::board::BoardInput;
use super::search::{Flags, OldLayer, Passed, Restriction, Search};
use super::{MOST_JUMPS, Move};
use crate::problem::builtin::boards;
use crate::problem::{Instance, Prediction};

#[derive(Clone, Copy)]
pub enum Slip {
    TooFewFlags {
        flags: Flags,
        tries_jumps_first: bool,
    },
    SidesSwapped(Swapped),
    MoreJumps(isize),
    ExactlyK,
    MissingJump(Move),
    OnlyJumps(fn(Move) -> bool),
    OldLayer(OldLayer),
    LandsOnObstacles,
    /// How many free rows and columns it takes to lie past the last ones.
    Overruns {
        rows: usize,
        cols: usize,
    },
    Restricted(Restriction),
    /// With no count in its states, it has one flag per cell too.
    SharedCount {
        restriction: Restriction,
        tries_jumps_first: bool,
    },
    /// Which cells share their flags: those of all rows, of all columns, or both.
    Aliased {
        rows: bool,
        cols: bool,
    },
    MistypedJump {
        meant: Move,
        typed: Move,
    },
    OnlyForwards {
        steps: bool,
        jumps: bool,
    },
    StoppedBy(&'static [Passed]),
    /// What it prints in place of 0.
    OnOneCell(i64),
    /// What it does in place of printing -1.
    WithoutRoute(Prediction),
    SmallInfinity {
        infinity: Infinity,
        prints_it: bool,
    },
    ThirtyLayers(Overflow),
}

impl Slip {
    fn changes_only_the_output(&self) -> bool {
        matches!(self, Self::OnOneCell(_) | Self::WithoutRoute(_) | Self::SmallInfinity { .. })
    }
}

#[derive(Clone, Copy)]
pub enum Infinity {
    Constant(i64),
    WidthPlusHeight,
}

impl Infinity {
    fn on(self, board: &BoardInput) -> i64 {
        match self {
            Self::Constant(value) => value,
            Self::WidthPlusHeight => (board.grid.cols() + board.grid.rows()) as i64,
        }
    }
}

/// Where W is taken for H.
#[derive(Clone, Copy)]
pub enum Swapped {
    /// A program that reads word by word gets the cells in rows of another length.
    InReadingWords,
    /// One that reads line by line crashes on the first row.
    InReadingLines,
    /// The board is read well, into a larger array of zeros.
    InTheSearch,
    AtTheGoal,
}

/// What becomes of the 31st layer.
#[derive(Clone, Copy)]
pub enum Overflow {
    Avoided,
    /// The table is indexed by jumps left.
    CrashesAtOnce,
    /// The table is indexed by jumps used.
    CrashesOnLastJump,
    /// C checks nothing.
    SpillsOver {
        counts_jumps_left: bool,
    },
}

pub fn predict(board: &BoardInput, slips: &[Slip]) -> Prediction {
    let mut search = Search::new(board);
    for &slip in slips {
        if bend(&mut search, board, slip).is_none() {
            return Prediction::Crashes;
        }
    }

    let searches_well = !slips.is_empty() && slips.iter().all(Slip::changes_only_the_output);
    let found = match search.flags {
        // The solver is far quicker on a large board.
        _ if searches_well => Prediction::Prints(board.solve().number() as i64),
        Flags::TooFew(_) | Flags::ByLastMove => in_any_order(&search, &[search.tries_jumps_first]),
        Flags::Aliased { .. } => in_any_order(&search, &[false, true]),
        _ if search.old_layer != OldLayer::NOWHERE => {
            in_any_order(&search, &[search.tries_jumps_first])
        }
        _ => search.run(),
    };
    slips.iter().fold(found, |found, slip| match (*slip, found) {
        (Slip::OnOneCell(instead), Prediction::Prints(0)) => Prediction::Prints(instead),
        (Slip::WithoutRoute(instead), Prediction::Prints(-1)) => instead,
        (Slip::SmallInfinity { infinity, prints_it }, Prediction::Prints(moves))
            if moves >= infinity.on(board) =>
        {
            Prediction::Prints(if prints_it { infinity.on(board) } else { -1 })
        }
        _ => found,
    })
}

/// `None` if the program crashes before it searches.
fn bend(search: &mut Search, board: &BoardInput, slip: Slip) -> Option<()> {
    let goes_forwards = |&(down, right): &Move| down >= 0 && right >= 0;
    match slip {
        Slip::TooFewFlags { flags, tries_jumps_first } => {
            search.flags = flags;
            search.tries_jumps_first = tries_jumps_first;
        }
        Slip::SidesSwapped(swapped) => {
            let (rows, cols) = (board.grid.rows(), board.grid.cols());
            search.goal = Point::new(cols - 1, rows - 1);
            match swapped {
                Swapped::InReadingLines if rows != cols => return None,
                Swapped::InReadingWords => search.grid = board.with_sides_swapped(),
                Swapped::InTheSearch => search.grid = boards::resized(&board.grid, cols, rows),
                Swapped::InReadingLines | Swapped::AtTheGoal => {}
            }
        }
        Slip::MoreJumps(more) => search.most_jumps = search.most_jumps.saturating_add_signed(more),
        Slip::ExactlyK => search.least_jumps = board.jumps,
        Slip::MissingJump(missing) => search.jumps.retain(|&jump| jump != missing),
        Slip::MistypedJump { meant, typed } => {
            search.jumps.iter_mut().filter(|jump| **jump == meant).for_each(|jump| *jump = typed);
        }
        Slip::OnlyForwards { steps, jumps } => {
            search.steps.retain(|step| !steps || goes_forwards(step));
            search.jumps.retain(|jump| !jumps || goes_forwards(jump));
        }
        Slip::OnlyJumps(is_kept) => search.jumps.retain(|&jump| is_kept(jump)),
        Slip::OldLayer(old_layer) => {
            search.old_layer = old_layer;
            search.tries_jumps_first = old_layer.tries_jumps_first;
        }
        Slip::LandsOnObstacles => search.lands_on_obstacles = true,
        Slip::Overruns { rows, cols } => {
            let grid = &search.grid;
            search.grid = boards::resized(grid, grid.rows() + rows, grid.cols() + cols);
        }
        Slip::Restricted(restriction) => search.restriction = Some(restriction),
        Slip::SharedCount { restriction, tries_jumps_first } => {
            search.restriction = Some(restriction);
            search.flags = Flags::TooFew(1);
            search.tries_jumps_first = tries_jumps_first;
        }
        Slip::Aliased { rows, cols } => search.flags = Flags::Aliased { rows, cols },
        Slip::StoppedBy(cells) => search.stopped_by = cells,
        Slip::ThirtyLayers(overflow) if board.jumps == MOST_JUMPS => match overflow {
            Overflow::Avoided => search.most_jumps = MOST_JUMPS - 1,
            Overflow::CrashesAtOnce => return None,
            Overflow::CrashesOnLastJump => search.crashes_at_jump = Some(MOST_JUMPS),
            Overflow::SpillsOver { counts_jumps_left } => {
                search.flags = Flags::ThirtyPerCell { counts_jumps_left };
            }
        },
        Slip::ThirtyLayers(_)
        | Slip::OnOneCell(_)
        | Slip::WithoutRoute(_)
        | Slip::SmallInfinity { .. } => {}
    }
    Some(())
}

/// With too few flags the answer can hang on the order of the moves, which is anyone's choice.
fn in_any_order(search: &Search, jumps_first: &[bool]) -> Prediction {
    let answers = iproduct!(0..4, [false, true], jumps_first).map(
        |(turns, is_mirrored, &tries_jumps_first)| {
            let mut search = Search { tries_jumps_first, ..search.clone() };
            for (moves, by) in [(&mut search.steps, turns), (&mut search.jumps, 2 * turns + 1)] {
                let by = by % moves.len().max(1);
                moves.rotate_left(by);
                if is_mirrored {
                    moves.reverse();
                }
            }
            search.run()
        },
    );
    answers.dedup().exactly_one().unwrap_or(Prediction::Unknown)
}
