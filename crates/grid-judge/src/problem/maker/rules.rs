//! The rules that all the examples keep to. Keeping to them makes a new input likely to be
//! valid.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::field::{Field, Table};
use super::plan::{Order, Setting};
use super::trace::{ReadCall, Trace};

/// A rule is learned only if it holds for at least `LEAST_TABLES` tables, or for at least
/// `LEAST_PAIRS` pairs of numbers. With fewer, the rule may hold only by chance.
const LEAST_TABLES: usize = 8;
const LEAST_PAIRS: usize = 12;
/// A number is compared with at most this many before it on its line, which is enough for `x1` and
/// `x2` in `x1 y1 x2 y2`.
const FURTHEST: usize = 2;

/// Finds the rules that all the `field`'s lists and tables keep, such as being sorted or symmetric.
pub fn learn_own(field: &mut Field) {
    (field.rules, field.slope, field.is_serial) = (Vec::new(), 0, false);
    if !field.is_listed() || field.is_a_length || field.is_of_words() {
        return;
    }
    let tables = std::mem::take(&mut field.tables);
    let wholes = tables.iter().map(|table| table.concat()).collect_vec();
    let rows = tables.concat();
    let always = |lists: &[Vec<i64>], holds: fn(&[i64]) -> bool| {
        lists.iter().all(|list| holds(list))
            && lists.iter().map(|list| list.len().saturating_sub(1)).sum::<usize>() >= LEAST_PAIRS
    };

    // Whole tables are tested before single rows, because a rule that holds for a whole table is
    // stronger than one that holds only within each row.
    for (lists, is_by_row) in [(&wholes, false), (&rows, true)] {
        let is_distinct = always(lists, |list| list.iter().all_unique());
        let rises = always(lists, |list| list.is_sorted());
        let falls = always(lists, |list| list.iter().rev().is_sorted());
        if is_distinct || rises != falls {
            field.slope = i64::from(rises) - i64::from(falls);
            field.is_serial = always(lists, |list| list.iter().copied().eq(1..=list.len() as i64));
            field.rules.extend(is_distinct.then_some(Setting::Distinct));
            field.rules.extend(is_by_row.then_some(Setting::ByRow));
            break;
        }
    }

    if tables.len() >= LEAST_TABLES && field.least < field.most && !field.is_serial {
        field.rules.extend(shape(&tables));
        if field.has_few_values() && field.slope == 0 {
            learn_marks(field, &wholes);
        }
    }
    field.tables = tables;
}

/// The rules that all the `tables` keep: symmetry, and a fixed diagonal, border, first cell or last
/// cell.
fn shape(tables: &[Table]) -> Vec<Setting> {
    let fixed =
        |cells: &dyn Fn(&Table) -> Vec<i64>| tables.iter().flat_map(cells).all_equal_value().ok();
    let mut rules = Vec::new();

    let is_square = |table: &Table| table.iter().all(|row| row.len() == table.len());
    if tables.iter().all(is_square) {
        let is_symmetric = |table: &Table| {
            let mut cells = (0..table.len()).array_combinations();
            cells.all(|[row, col]| table[row][col] == table[col][row])
        };
        let diagonal = |table: &Table| (0..table.len()).map(|index| table[index][index]).collect();
        rules.extend(tables.iter().all(is_symmetric).then_some(Setting::Symmetric));
        rules.extend(fixed(&diagonal).map(Setting::Diagonal));
    }

    let border = |table: &Table| {
        let sides = table.iter().flat_map(|row| [row[0], row[row.len() - 1]]);
        sides.chain(table[0].iter().chain(&table[table.len() - 1]).copied()).collect()
    };
    rules.extend(fixed(&border).map(Setting::Border));
    rules.extend(fixed(&|table| vec![table[0][0]]).map(Setting::First));
    let last = |table: &Table| Vec::from_iter(table.iter().flatten().last().copied());
    rules.extend(fixed(&last).map(Setting::Last));
    rules
}

/// Finds each symbol that appears the same number of times in every one of the `tables`. For
/// example, every maze may have exactly one start and one exit.
fn learn_marks(field: &mut Field, tables: &[Vec<i64>]) {
    let count = |table: &[i64], symbol: i64| table.iter().filter(|&&cell| cell == symbol).count();
    let (mut marks, mut symbols) = (Vec::new(), Vec::new());
    for &symbol in tables[0].iter().unique() {
        if let Ok(times) = tables.iter().map(|table| count(table, symbol)).all_equal_value() {
            let is_placed =
                |rule: &&Setting| [Setting::First(symbol), Setting::Last(symbol)].contains(rule);
            let placed = field.rules.iter().filter(is_placed).count();
            marks.extend(vec![symbol; times.saturating_sub(placed)]);
            symbols.push(symbol);
        }
    }

    let others = field.usual.iter().copied().filter(|value| !symbols.contains(value)).collect_vec();
    if !symbols.is_empty() && !others.is_empty() {
        field.usual = others;
        field.rules.extend([Setting::Marks(marks), Setting::Excluded(symbols)]);
    }
}

/// Finds the order that each number keeps with an earlier one, and which number is each text's
/// length.
pub fn learn_relations(fields: &mut BTreeMap<ReadCall, Field>, examples: &[Trace]) {
    let singles: BTreeSet<ReadCall> =
        fields.iter().filter(|(_, field)| !field.is_listed()).map(|(&call, _)| call).collect();
    let mut orders: BTreeMap<(ReadCall, ReadCall), Vec<Ordering>> = BTreeMap::new();
    let mut reads: BTreeMap<ReadCall, usize> = BTreeMap::new();
    for example in examples {
        let mut latest: BTreeMap<ReadCall, i64> = BTreeMap::new();
        for line in &example.lines {
            for (index, token) in line.iter().enumerate() {
                let is_text = token.text().is_some();
                let call = token.call + ReadCall::from(is_text);
                let near = &line[index.saturating_sub(FURTHEST)..index];
                let is_near = |other: ReadCall| near.iter().any(|token| token.call == other);
                for (&other, value) in &latest {
                    if other != call && (is_text || singles.contains(&other) || is_near(other)) {
                        orders.entry((call, other)).or_default().push(token.size().cmp(value));
                    }
                }
                *reads.entry(call).or_default() += 1;
                latest.insert(call, token.size());
            }
        }
    }

    // A relation between two read calls is kept only if they were compared every time the later
    // call read a token. The loop below visits the earlier calls in increasing order. So the rule
    // for the nearest call is added last, and replaces the earlier rules of its kind.
    orders.retain(|(call, _), orders| orders.len() == reads[call]);
    for ((call, other), orders) in orders {
        let (own, earlier) = (&fields[&call], &fields[&other]);
        let is_equal = orders.iter().all(|order| order.is_eq());
        let (place, rule) = if own.is_a_length {
            (call - 1, (is_equal && own.least < own.most).then_some(Setting::LengthOf(other)))
        } else {
            let are_alike = own.high.abs_diff(earlier.high) <= 1
                && own.least <= earlier.most
                && earlier.least <= own.most;
            let is_by_its_bound = own.is_an_index && !earlier.is_an_index;
            let is_sure = are_alike && !is_by_its_bound && orders.len() >= LEAST_PAIRS;
            (call, relation(&orders, other).filter(|_| is_sure))
        };
        fields.entry(place).or_default().rules.extend(rule);
    }

    // Texts that are equally long within each test case are a board's rows, even if no number gives
    // their length.
    for (call, lengths) in fields.clone().into_iter().filter(|(_, field)| field.is_a_length) {
        let rules = &mut fields.entry(call - 1).or_default().rules;
        let are_rows = lengths.is_listed()
            && lengths.tables.iter().all(|table| table.iter().flatten().all_equal());
        if are_rows && !rules.iter().any(|rule| matches!(rule, Setting::LengthOf(_))) {
            rules.push(Setting::LengthOf(call));
        }
    }
}

/// The rule that fits all these comparisons of a number with the `other` call's.
fn relation(orders: &[Ordering], other: ReadCall) -> Option<Setting> {
    let [less, equal, greater] =
        [Ordering::Less, Ordering::Equal, Ordering::Greater].map(|order| orders.contains(&order));
    let gap = i64::from(!equal);
    match (less, greater) {
        (false, _) => Some(Setting::Order(Order { other, sign: 1, gap })),
        (_, false) => Some(Setting::Order(Order { other, sign: -1, gap })),
        _ => (!equal).then_some(Setting::Unequal(other)),
    }
}
