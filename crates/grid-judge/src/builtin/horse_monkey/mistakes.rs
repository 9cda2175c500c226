//! Wrong solvers: the breadth-first search, with some of its rules bent.

use std::sync::LazyLock;

use itertools::{Itertools, iproduct};

use super::board::BoardInput;
use super::search::{Flags, Passed, Search};
use super::{JUMPS, MOST_JUMPS, Move};
use crate::builtin::{Catalogued, slips};
use crate::problem::Prediction;
use crate::words::Text;

const INFINITIES: [i64; 10] = [100, 127, 200, 255, 400, 999, 1000, 5000, 9999, 10_000];

pub const ALL: &[Catalogued<Slip>] = &[
    Catalogued {
        name: "one-visited-flag",
        explanation: Text::new(
            "The search keeps one visited flag per cell, but a later arrival with more jumps left may \
             be the only one that gets through. Keep a flag for each (row, column, jumps used).",
            "방문 배열을 칸마다 하나만 두는 실수입니다. 늦게 도착했더라도 점프가 더 많이 남은 쪽만 끝까지 갈 수 \
             있는 경우가 있습니다. 방문 배열을 (행, 열, 사용한 점프 수)의 3차원으로 만드세요.",
        ),
        variants: || too_few_flags(1),
    },
    Catalogued {
        name: "has-jumped-flag",
        explanation: Text::new(
            "The search remembers only whether it has jumped, not how often. Keep a visited flag for \
             each number of jumps used, from 0 to K.",
            "점프를 몇 번 했는지가 아니라 했는지 여부만 기억하는 실수입니다. 사용한 점프 수 0부터 K까지 각각에 \
             방문 배열을 두세요.",
        ),
        variants: || too_few_flags(2),
    },
    Catalogued {
        name: "w-and-h-swapped",
        explanation: Text::new(
            "The second line is W then H: the width comes first. The mistake is to take the first \
             number for the number of rows.",
            "둘째 줄은 가로 W, 세로 H 순서입니다. 첫 번째 수를 행의 개수로 읽는 실수입니다.",
        ),
        variants: || {
            Vec::from_iter([false, true].map(|reads_by_line| Slip::SidesSwapped { reads_by_line }))
        },
    },
    Catalogued {
        name: "k-off-by-one",
        explanation: Text::new(
            "One jump too many or too few is allowed. A jump is allowed while fewer than K have been \
             used.",
            "점프를 한 번 더 허용하거나 한 번 덜 허용하는 실수입니다. 사용한 점프가 K번보다 적을 때만 점프할 수 \
             있습니다.",
        ),
        variants: || Vec::from_iter([-1, 1].map(Slip::MoreJumps)),
    },
    Catalogued {
        name: "exactly-k-jumps",
        explanation: Text::new(
            "The goal is accepted only after exactly K jumps. Any number from 0 to K will do.",
            "점프를 정확히 K번 했을 때만 도착으로 보는 실수입니다. 0번부터 K번까지 몇 번이든 괜찮습니다.",
        ),
        variants: || vec![Slip::ExactlyK],
    },
    Catalogued {
        name: "jump-table-slip",
        explanation: Text::new(
            "One of the eight knight's jumps is missing or mistyped in the table. It must have every \
             (±1, ±2) and (±2, ±1), once each.",
            "방향 배열에서 나이트의 여덟 가지 이동 중 하나가 빠졌거나 잘못 적힌 실수입니다. (±1, ±2)와 (±2, ±1)이 \
             한 번씩 모두 있어야 합니다.",
        ),
        variants: || {
            // A wrong sign only repeats another jump; a wrong digit makes a new move.
            let mistyped =
                iproduct!(JUMPS, [1, 2]).map(|(jump @ (down, right), size)| Slip::MistypedJump {
                    meant: jump,
                    typed: (size * down.signum(), size * right.signum()),
                });
            Vec::from_iter(JUMPS.map(Slip::MissingJump).into_iter().chain(mistyped))
        },
    },
    Catalogued {
        name: "only-right-and-down",
        explanation: Text::new(
            "Some moves are made only to the right and down. A shortest route may have to go up or left.",
            "오른쪽과 아래로만 움직이는 실수입니다. 최단 경로는 위나 왼쪽으로 가야 할 수도 있습니다.",
        ),
        variants: || {
            let kinds = [(true, true), (true, false), (false, true)];
            Vec::from_iter(kinds.map(|(steps, jumps)| Slip::OnlyForwards { steps, jumps }))
        },
    },
    Catalogued {
        name: "jumps-stopped-by-obstacles",
        explanation: Text::new(
            "Jumps are stopped by obstacles on the way. A jump clears them: only the cell that it lands \
             on must be free.",
            "점프 도중의 장애물에 막히는 실수입니다. 점프는 장애물을 뛰어넘으므로 도착하는 칸만 빈칸이면 됩니다.",
        ),
        variants: || {
            let paths: [&[Passed]; 4] =
                [&[(1, 0)], &[(1, 0), (1, 1)], &[(1, 0), (2, 0)], &[(1, 1)]];
            Vec::from_iter(paths.map(Slip::StoppedBy))
        },
    },
    Catalogued {
        name: "start-is-goal",
        explanation: Text::new(
            "On a 1×1 board the start is the goal, and the answer is 0. The mistake is to look for the \
             goal only after a move.",
            "1×1 격자판에서는 시작점이 곧 도착점이므로 답이 0입니다. 한 번 움직인 뒤에만 도착을 확인하는 \
             실수입니다.",
        ),
        variants: || vec![Slip::MustMove],
    },
    Catalogued {
        name: "small-infinity",
        explanation: Text::new(
            "The value for \"infinity\" is too small. A winding route can be 20,000 moves long.",
            "무한대(INF)로 쓰는 값이 너무 작은 실수입니다. 구불구불한 경로는 20,000번까지 이동할 수 있습니다.",
        ),
        variants: || {
            let ways = iproduct!(INFINITIES, [false, true]);
            Vec::from_iter(
                ways.map(|(infinity, prints_it)| Slip::SmallInfinity { infinity, prints_it }),
            )
        },
    },
    Catalogued {
        name: "thirty-layers",
        explanation: Text::new(
            "With K = 30 the number of jumps runs from 0 to 30, which is 31 values, and the table has \
             room for only 30.",
            "K = 30이면 점프 수는 0부터 30까지 31가지인데, 배열 크기를 30으로 잡는 실수입니다.",
        ),
        variants: || {
            use Overflow::{Avoided, CrashesAtOnce, CrashesOnLastJump, SpillsOver};
            let spills = [false, true].map(|counts_jumps_left| SpillsOver { counts_jumps_left });
            let all = [Avoided, CrashesAtOnce, CrashesOnLastJump].into_iter().chain(spills);
            Vec::from_iter(all.map(Slip::ThirtyLayers))
        },
    },
];

/// By their numbers.
pub static SLIPS: LazyLock<Vec<Slip>> = LazyLock::new(|| slips(ALL));

#[derive(Clone, Copy)]
pub enum Slip {
    TooFewFlags {
        flags: usize,
        tries_jumps_first: bool,
    },
    /// A program that reads line by line crashes on the first row.
    SidesSwapped {
        reads_by_line: bool,
    },
    MoreJumps(isize),
    ExactlyK,
    MissingJump(Move),
    MistypedJump {
        meant: Move,
        typed: Move,
    },
    OnlyForwards {
        steps: bool,
        jumps: bool,
    },
    StoppedBy(&'static [Passed]),
    MustMove,
    SmallInfinity {
        infinity: i64,
        prints_it: bool,
    },
    ThirtyLayers(Overflow),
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

fn too_few_flags(flags: usize) -> Vec<Slip> {
    Vec::from_iter(
        [false, true].map(|tries_jumps_first| Slip::TooFewFlags { flags, tries_jumps_first }),
    )
}

pub fn predict(board: &BoardInput, slips: &[Slip]) -> Prediction {
    let mut search = Search::new(board);
    for &slip in slips {
        if bend(&mut search, board, slip).is_none() {
            return Prediction::Crashes;
        }
    }

    let found = match search.flags {
        Flags::TooFew(_) => in_any_order(&search),
        _ => search.run(),
    };
    slips.iter().fold(found, |found, slip| match (*slip, found) {
        (Slip::MustMove, Prediction::Prints(0)) => Prediction::Prints(-1),
        (Slip::SmallInfinity { infinity, prints_it }, Prediction::Prints(moves))
            if moves >= infinity =>
        {
            Prediction::Prints(if prints_it { infinity } else { -1 })
        }
        _ => found,
    })
}

/// `None` if the program crashes before it searches.
fn bend(search: &mut Search, board: &BoardInput, slip: Slip) -> Option<()> {
    let goes_forwards = |&(down, right): &Move| down >= 0 && right >= 0;
    match slip {
        Slip::TooFewFlags { flags, tries_jumps_first } => {
            search.flags = Flags::TooFew(flags);
            search.tries_jumps_first = tries_jumps_first;
        }
        Slip::SidesSwapped { reads_by_line: true } if board.grid.rows() != board.grid.cols() => {
            return None;
        }
        Slip::SidesSwapped { .. } => search.grid = board.with_sides_swapped(),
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
        Slip::StoppedBy(cells) => search.stopped_by = cells,
        Slip::ThirtyLayers(overflow) if board.jumps == MOST_JUMPS => match overflow {
            Overflow::Avoided => search.most_jumps = MOST_JUMPS - 1,
            Overflow::CrashesAtOnce => return None,
            Overflow::CrashesOnLastJump => search.crashes_at_jump = Some(MOST_JUMPS),
            Overflow::SpillsOver { counts_jumps_left } => {
                search.flags = Flags::ThirtyPerCell { counts_jumps_left };
            }
        },
        Slip::ThirtyLayers(_) | Slip::MustMove | Slip::SmallInfinity { .. } => {}
    }
    Some(())
}

/// With too few flags the answer can hang on the order of the moves, which is anyone's choice.
fn in_any_order(search: &Search) -> Prediction {
    let answers = iproduct!(0..4, [false, true]).map(|(turns, is_mirrored)| {
        let mut search = search.clone();
        for (moves, by) in [(&mut search.steps, turns), (&mut search.jumps, 2 * turns + 1)] {
            let by = by % moves.len();
            moves.rotate_left(by);
            if is_mirrored {
                moves.reverse();
            }
        }
        search.run()
    });
    answers.dedup().exactly_one().unwrap_or(Prediction::Unknown)
}
