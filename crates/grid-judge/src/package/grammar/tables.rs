//! Boards, matrices and texts: the cells of one site, in rows.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Habits;
use super::fill::Values;
use super::trace::{Place, Site, Token, Trace, Value};
use crate::problem::Random;

/// Fewer of the authors' inputs show no habit.
const LEAST_EXAMPLES: usize = 8;
/// On a uniform board of symbols, the commonest is this many in a hundred, so that routes go far.
const OPEN_PERCENT: usize = 80;

/// A character is its code.
type Table = Vec<Vec<i64>>;

fn cells(token: &Token) -> Vec<i64> {
    match &token.value {
        Value::Number(number) => vec![*number],
        Value::Text(text) => text.chars().map(|character| u32::from(character).into()).collect(),
    }
}

fn read(trace: &Trace, site: Site) -> Table {
    let row = |line: &Vec<Token>| {
        line.iter().filter(|token| token.site == site).flat_map(cells).collect_vec()
    };
    trace.lines.iter().map(row).filter(|row| !row.is_empty()).collect()
}

fn write(trace: &mut Trace, places: &[Place], table: Table) {
    let mut cells = table.into_iter().flatten();
    for &place in places {
        let token = &mut trace[place];
        let character = |code: i64| char::from_u32(code.try_into().ok()?);
        token.value = match token.value {
            Value::Number(old) => Value::Number(cells.next().unwrap_or(old)),
            Value::Text(_) => Value::Text(
                cells.by_ref().take(token.size() as usize).filter_map(character).collect(),
            ),
        };
    }
}

fn examples(habits: &Habits, site: Site) -> Vec<Table> {
    habits
        .examples
        .iter()
        .map(|example| read(example, site))
        .filter(|table| !table.is_empty())
        .collect()
}

pub fn fill_symbols(
    trace: &mut Trace,
    places: &[Place],
    habits: &Habits,
    values: Values,
    random: &mut Random,
) {
    let site = trace[places[0]].site;
    let (mut table, examples) = (read(trace, site), examples(habits, site));
    let counts =
        examples.iter().map(|table| table.iter().flatten().copied().counts()).collect_vec();

    // A start or an exit comes just so many times, however large the board.
    let mut marks: BTreeMap<i64, usize> =
        counts.first().into_iter().flatten().map(|(&it, &count)| (it, count)).collect();
    marks.retain(|symbol, count| {
        counts.len() >= LEAST_EXAMPLES && counts.iter().all(|it| it.get(symbol) == Some(count))
    });
    let others = examples
        .iter()
        .flatten()
        .flatten()
        .copied()
        .filter(|it| !marks.contains_key(it))
        .collect_vec();
    let Some((commonest, _)) =
        others.iter().copied().counts().into_iter().max_by_key(|&(it, count)| (count, it))
    else {
        return;
    };

    let is_a_board = table.len() > 1 && table.iter().all(|row| row.len() > 1);
    if values.is_extreme() && !is_a_board && table.len() > 1 {
        // One value in every query, or one word again and again, is no likelier to be meant than to be valid.
        return fill_symbols(trace, places, habits, Values::Authors, random);
    }
    for cell in table.iter_mut().flatten() {
        let is_open = values.is_extreme()
            || values == Values::Uniform && is_a_board && random.chance(OPEN_PERCENT);
        *cell = if is_open { commonest } else { random.pick(&others) };
    }

    // Even the emptiest board has what one of the authors' has.
    let mut placed = marks.iter().flat_map(|(&symbol, &count)| vec![symbol; count]).collect_vec();
    if values.is_extreme() {
        placed.extend(
            examples[0].iter().flatten().filter(|&&it| it != commonest && !marks.contains_key(&it)),
        );
    }
    impose_shape(&mut table, &examples);
    scatter(&mut table, placed, &marks, commonest, random);
    impose_shape(&mut table, &examples);
    write(trace, places, table);
}

/// Puts the `symbols` on cells of their own, away from the border where there is room.
fn scatter(
    table: &mut Table,
    mut symbols: Vec<i64>,
    marks: &BTreeMap<i64, usize>,
    commonest: i64,
    random: &mut Random,
) {
    const TRIES: usize = 100;
    // A mark with a fixed place is there already.
    for cell in table.iter().flatten().filter(|cell| marks.contains_key(cell)) {
        symbols.iter().position(|it| it == cell).map(|index| symbols.remove(index));
    }

    let inside = |random: &mut Random, length: usize| {
        if length > 2 { random.between(1..=length - 2) } else { random.between(0..=length - 1) }
    };
    for symbol in symbols.into_iter().filter(|_| !table.is_empty()).collect_vec() {
        for _ in 0..TRIES {
            let row = inside(random, table.len());
            let col = inside(random, table[row].len());
            if table[row][col] == commonest {
                table[row][col] = symbol;
                break;
            }
        }
    }
}

/// Gives a site's numbers the shape that they always have.
pub fn keep_shape(trace: &mut Trace, places: &[Place], habits: &Habits) {
    let site = trace[places[0]].site;
    let mut table = read(trace, site);
    impose_shape(&mut table, &examples(habits, site));
    write(trace, places, table);
}

/// Symmetry, a fixed diagonal or border, fixed ends, and rows that never start with a zero.
fn impose_shape(table: &mut Table, examples: &[Table]) {
    if examples.len() < LEAST_EXAMPLES || table.is_empty() {
        return;
    }
    let is_square = |table: &Table| table.iter().all(|row| row.len() == table.len());
    let fixed =
        |cells: &dyn Fn(&Table) -> Vec<i64>| examples.iter().flat_map(cells).all_equal_value().ok();

    if is_square(table) && examples.iter().all(is_square) {
        let pairs = |side: usize| (0..side).flat_map(|row| (0..row).map(move |col| (row, col)));
        if examples.iter().all(|it| pairs(it.len()).all(|(row, col)| it[row][col] == it[col][row]))
        {
            pairs(table.len()).for_each(|(row, col)| table[row][col] = table[col][row]);
        }
        if let Some(cell) = fixed(&|it| (0..it.len()).map(|index| it[index][index]).collect()) {
            (0..table.len()).for_each(|index| table[index][index] = cell);
        }
    }

    let border = |it: &Table| {
        let sides = it.iter().flat_map(|row| [row[0], row[row.len() - 1]]);
        sides.chain(it[0].iter().chain(&it[it.len() - 1]).copied()).collect()
    };
    let (last, border) = (table.len() - 1, fixed(&border));
    let zero = i64::from(b'0');
    let starts =
        examples.iter().flatten().filter(|row| row.len() > 1).map(|row| row[0]).collect_vec();
    let first_digit = starts.first().copied().filter(|_| !starts.contains(&zero));
    for (index, row) in table.iter_mut().enumerate() {
        let end = row.len() - 1;
        match border {
            Some(cell) if index == 0 || index == last => row.fill(cell),
            Some(cell) => (row[0], row[end]) = (cell, cell),
            None if row[0] == zero && examples[0][0][0] > zero => {
                row[0] = first_digit.unwrap_or(zero)
            }
            None => {}
        }
    }

    let end = table[last].len() - 1;
    table[0][0] = fixed(&|it| vec![it[0][0]]).unwrap_or(table[0][0]);
    table[last][end] = fixed(&|it| it.iter().flatten().last().into_iter().copied().collect())
        .unwrap_or(table[last][end]);
}
