//! A model of wrong solutions: each variant of a mistake changes a rule of the [`Search`], or what
//! is printed after it.

use horse_monkey::Point;
use itertools::{Itertools, iproduct};

use super::board::BoardInput;
use super::search::{Flags, OldLayer, Passed, Restriction, Search};
use super::{MOST_JUMPS, Move};
use crate::problem::builtin::boards;
use crate::problem::{Instance, Prediction};

/// One way in which a solution is wrong.
#[derive(Clone, Copy)]
pub enum Variant {
    /// It has fewer visited flags for a cell than there are numbers of jumps.
    TooFewFlags { flags: Flags, tries_jumps_first: bool },
    /// It takes W for H.
    SidesSwapped(Swapped),
    /// It allows K plus this number of jumps. The number may be negative.
    MoreJumps(isize),
    /// It accepts only routes with exactly K jumps.
    ExactlyK,
    /// Its table of jumps lacks this one.
    MissingJump(Move),
    /// Its table has only the jumps for which this function is true.
    OnlyJumps(fn(Move) -> bool),
    /// After a jump, it still uses the old number of jumps in some places.
    OldLayer(OldLayer),
    /// It does not check the cell that a jump lands on.
    LandsOnObstacles,
    /// It acts as if the board had `rows` extra free rows and `cols` extra free columns.
    Overruns { rows: usize, cols: usize },
    /// It forbids some moves that the statement allows.
    Restricted(Restriction),
    /// All routes share one count of jumps. Its states then hold no count, so it also has only one
    /// flag per cell.
    SharedCount { restriction: Restriction, tries_jumps_first: bool },
    /// All rows share their visited flags, or all columns do, or both.
    Aliased { rows: bool, cols: bool },
    /// One entry of its table of jumps is wrong.
    MistypedJump { meant: Move, typed: Move },
    /// Its steps, its jumps or both go only right and down.
    OnlyForwards { steps: bool, jumps: bool },
    /// It refuses a jump that passes an obstacle on one of these cells.
    StoppedBy(&'static [Passed]),
    /// On a board of one cell it prints this in place of 0.
    OnOneCell(i64),
    /// Where there is no route, it does this in place of printing -1.
    WithoutRoute(Prediction),
    /// Its value for "not reached" is too small. For a longer route it prints that value, or -1.
    SmallInfinity { infinity: Infinity, prints_it: bool },
    /// Its table has room for 30 numbers of jumps, and not 31.
    ThirtyLayers(Overflow),
}

impl Variant {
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
    /// A program that reads line by line crashes on the first row.
    InReadingLines,
    /// The board is read correctly into a larger array of zeros, and the search has the wrong
    /// bounds.
    InTheSearch,
    /// Only the goal's coordinates are swapped.
    AtTheGoal,
}

/// What a solution with a table of 30 layers does when it needs the 31st.
#[derive(Clone, Copy)]
pub enum Overflow {
    /// It allows only 29 jumps.
    Avoided,
    /// The table is indexed by jumps left, so the start is already out of range.
    CrashesAtOnce,
    /// The table is indexed by jumps used, so the 30th jump is out of range.
    CrashesOnLastJump,
    /// The language does not check indices, as in C, so the 31st flag of a cell is the same memory
    /// as the first flag of the next cell.
    SpillsOver { counts_jumps_left: bool },
}

/// What a solution with all these `variants` does on the `board`.
pub fn predict(board: &BoardInput, variants: &[Variant]) -> Prediction {
    let mut search = Search::new(board);
    for &variant in variants {
        if apply(&mut search, board, variant).is_none() {
            return Prediction::Crashes;
        }
    }

    let searches_well =
        !variants.is_empty() && variants.iter().all(Variant::changes_only_the_output);
    let found = match search.flags {
        // Where the search is right, our solver gives its result far more quickly.
        _ if searches_well => Prediction::Prints(board.solve().number() as i64),
        Flags::TooFew(_) | Flags::ByLastMove => in_any_order(&search, &[search.tries_jumps_first]),
        Flags::Aliased { .. } => in_any_order(&search, &[false, true]),
        _ if search.old_layer != OldLayer::NOWHERE => {
            in_any_order(&search, &[search.tries_jumps_first])
        }
        _ => search.run(),
    };
    variants.iter().fold(found, |found, variant| match (*variant, found) {
        (Variant::OnOneCell(instead), Prediction::Prints(0)) => Prediction::Prints(instead),
        (Variant::WithoutRoute(instead), Prediction::Prints(-1)) => instead,
        (Variant::SmallInfinity { infinity, prints_it }, Prediction::Prints(moves))
            if moves >= infinity.on(board) =>
        {
            Prediction::Prints(if prints_it { infinity.on(board) } else { -1 })
        }
        _ => found,
    })
}

/// Changes the `search` as the `variant` does. `None` if the program crashes before it searches.
fn apply(search: &mut Search, board: &BoardInput, variant: Variant) -> Option<()> {
    let goes_forwards = |&(down, right): &Move| down >= 0 && right >= 0;
    match variant {
        Variant::TooFewFlags { flags, tries_jumps_first } => {
            search.flags = flags;
            search.tries_jumps_first = tries_jumps_first;
        }
        Variant::SidesSwapped(swapped) => {
            let (rows, cols) = (board.grid.rows(), board.grid.cols());
            search.goal = Point::new(cols - 1, rows - 1);
            match swapped {
                Swapped::InReadingLines if rows != cols => return None,
                Swapped::InReadingWords => search.grid = board.with_sides_swapped(),
                Swapped::InTheSearch => search.grid = boards::resized(&board.grid, cols, rows),
                Swapped::InReadingLines | Swapped::AtTheGoal => {}
            }
        }
        Variant::MoreJumps(more) => {
            search.most_jumps = search.most_jumps.saturating_add_signed(more)
        }
        Variant::ExactlyK => search.least_jumps = board.jumps,
        Variant::MissingJump(missing) => search.jumps.retain(|&jump| jump != missing),
        Variant::MistypedJump { meant, typed } => {
            search.jumps.iter_mut().filter(|jump| **jump == meant).for_each(|jump| *jump = typed);
        }
        Variant::OnlyForwards { steps, jumps } => {
            search.steps.retain(|step| !steps || goes_forwards(step));
            search.jumps.retain(|jump| !jumps || goes_forwards(jump));
        }
        Variant::OnlyJumps(is_kept) => search.jumps.retain(|&jump| is_kept(jump)),
        Variant::OldLayer(old_layer) => {
            search.old_layer = old_layer;
            search.tries_jumps_first = old_layer.tries_jumps_first;
        }
        Variant::LandsOnObstacles => search.lands_on_obstacles = true,
        Variant::Overruns { rows, cols } => {
            let grid = &search.grid;
            search.grid = boards::resized(grid, grid.rows() + rows, grid.cols() + cols);
        }
        Variant::Restricted(restriction) => search.restriction = Some(restriction),
        Variant::SharedCount { restriction, tries_jumps_first } => {
            search.restriction = Some(restriction);
            search.flags = Flags::TooFew(1);
            search.tries_jumps_first = tries_jumps_first;
        }
        Variant::Aliased { rows, cols } => search.flags = Flags::Aliased { rows, cols },
        Variant::StoppedBy(cells) => search.stopped_by = cells,
        Variant::ThirtyLayers(overflow) if board.jumps == MOST_JUMPS => match overflow {
            Overflow::Avoided => search.most_jumps = MOST_JUMPS - 1,
            Overflow::CrashesAtOnce => return None,
            Overflow::CrashesOnLastJump => search.crashes_at_jump = Some(MOST_JUMPS),
            Overflow::SpillsOver { counts_jumps_left } => {
                search.flags = Flags::ThirtyPerCell { counts_jumps_left };
            }
        },
        Variant::ThirtyLayers(_)
        | Variant::OnOneCell(_)
        | Variant::WithoutRoute(_)
        | Variant::SmallInfinity { .. } => {}
    }
    Some(())
}

/// With wrong flags, the answer can depend on the order in which a program lists its moves. So this
/// tries several orders, and predicts only what they all agree on.
fn in_any_order(search: &Search, jumps_first: &[bool]) -> Prediction {
    let orders = iproduct!(0..4, [false, true], jumps_first);
    let answers = orders.map(|(turns, is_mirrored, &tries_jumps_first)| {
        let mut search = Search { tries_jumps_first, ..search.clone() };
        for (moves, by) in [(&mut search.steps, turns), (&mut search.jumps, 2 * turns + 1)] {
            let by = by % moves.len().max(1);
            moves.rotate_left(by);
            if is_mirrored {
                moves.reverse();
            }
        }
        search.run()
    });
    answers.dedup().exactly_one().unwrap_or(Prediction::Unknown)
}
