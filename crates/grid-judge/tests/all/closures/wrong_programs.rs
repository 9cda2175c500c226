//! Wrong solutions as people write them. They share no code with the modelled mistakes, so that a
//! model that is itself wrong cannot agree with them. Each takes the names of its mistakes.

use std::collections::{HashMap, HashSet, VecDeque};

use super::numbers;

/// Solves 1600 by breadth-first search. Of its twelve moves, the first four are steps.
pub fn monkey(input: &str, mistakes: &[&str]) -> i64 {
    let has = |mistake: &str| mistakes.contains(&mistake);
    let numbers = numbers(input);
    let (mut k, mut w, mut h) = (numbers[0], numbers[1] as i32, numbers[2] as i32);
    if has("reads h first") {
        (w, h) = (h, w);
    }
    k = if has("at most 29 jumps") { k.min(29) } else { k + usize::from(has("used <= k")) };
    let last_row = h - 1 - i32::from(has("goal a row up"));
    let goal = if has("r == w - 1") { (w - 1, last_row) } else { (last_row, w - 1) };

    let mut down = [0, 1, 0, -1, 1, 2, 2, 1, -1, -2, -2, -1];
    let right = [1, 0, -1, 0, 2, 1, -1, -2, -2, -1, 1, 2];
    if has("a wrong sign") {
        down[4] = -1;
    }
    let directions = |used: usize| match used < k {
        true if has("four jumps") => 0..8,
        true if has("else steps") => 4..12,
        true => 0..12,
        false if has("if used < k: all moves") => 0..0,
        false => 0..4,
    };
    let last_layer = if has("one flag") || has("global k") {
        0
    } else if has("two flags") {
        1
    } else {
        k
    };

    // The mistakes are looked up once, since a large board has millions of moves.
    let (never_back, lands_anywhere) = (has("never back"), has("lands anywhere"));
    let (has_a_free_jump, has_aliased_rows) = (has("one jump is free"), has("[[False] * k] * w"));
    let (marks_last_move, marks_old_layer) = (has("seen[is_jump]"), has("marks seen[used]"));

    let mut seen = vec![[false; 32]; (w * h) as usize];
    seen[0][0] = true;
    let mut queue = VecDeque::from([(0, 0, 0, 0)]);
    // With marks in the wrong layer, copies of one entry would fill the memory. They change nothing.
    let mut popped = HashSet::new();
    let mut cells_taken = 0;
    while let Some((r, c, used, moves)) = queue.pop_front() {
        if marks_old_layer && !popped.insert((r, c, used, moves)) {
            continue;
        }
        let is_refused = || has("wants all jumps") && used < k || has("must move") && moves == 0;
        if (r, c) == goal && !is_refused() {
            if has("table[0][0] = 1") {
                return moves.max(1);
            }
            let is_too_far =
                has("INF = 200") && moves >= 200 || has("INF = w + h") && moves >= (w + h).into();
            return if is_too_far { -1 } else { moves };
        }

        let spent = if has("global k") { cells_taken } else { used };
        cells_taken += 1;
        for d in directions(spent) {
            let (y, x, is_jump) = (r + down[d], c + right[d], d >= 4);
            if y < 0 || y >= h || x < 0 || x >= w || never_back && (y < r || x < c) {
                continue;
            }
            let cell = (y * w + x) as usize;
            let is_free = numbers[3 + cell] == 0 || lands_anywhere && is_jump;

            let jumps = used + usize::from(is_jump && !(has_a_free_jump && d == 8));
            let flags = &mut seen[if has_aliased_rows { y as usize } else { cell }];
            let checked =
                if marks_last_move { usize::from(is_jump) } else { jumps.min(last_layer) };
            if is_free && !flags[checked] {
                flags[if marks_old_layer { used.min(last_layer) } else { checked }] = true;
                queue.push_back((y, x, jumps, moves + 1));
            }
        }
    }
    if has("prints INF") { i32::MAX.into() } else { -1 }
}

/// Solves 1600 by a table of distances from 1 that is read at the end. A jump writes to its old layer.
pub fn monkey_by_table(input: &str) -> i64 {
    let numbers = numbers(input);
    let (k, w, h) = (numbers[0], numbers[1], numbers[2]);
    let jumps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    let steps = [(1, 0), (0, 1), (-1, 0), (0, -1)];

    let mut table = vec![vec![0; k + 1]; w * h];
    table[0][k] = 1;
    let mut queue = VecDeque::from([(0, k)]);
    while let Some((cell, left)) = queue.pop_front() {
        for &(down, right) in jumps.iter().filter(|_| left > 0).chain(&steps) {
            let (y, x) =
                ((cell / w).wrapping_add_signed(down), (cell % w).wrapping_add_signed(right));
            if y >= h || x >= w || numbers[3 + y * w + x] == 1 {
                continue;
            }
            let (next, distance) = (y * w + x, table[cell][left] + 1);
            if table[next][left] == 0 || table[next][left] > distance {
                table[next][left] = distance;
                queue.push_back((next, left - usize::from(down * right != 0)));
            }
        }
    }
    table[w * h - 1].iter().filter(|&&distance| distance > 0).min().map_or(-1, |least| least - 1)
}

/// Solves 17070 and 17069 by recursion from the start. The ways are 0 right, 1 diagonal and 2 down.
pub fn pipe(input: &str, mistakes: &[&str]) -> i64 {
    type Pipe = (usize, usize, usize);
    fn count(pipe: Pipe, room: &[usize], mistakes: &[&str], memo: &mut HashMap<Pipe, i64>) -> i64 {
        let ((r, c, way), n) = (pipe, room[0]);
        let has = |mistake: &str| mistakes.contains(&mistake);
        let is_wall = |r: usize, c: usize| {
            let (r, c) = if has("read from 0") { (r + 1, c + 1) } else { (r, c) };
            let last_read = if has("j < N") { n - 1 } else { n };
            r <= n && c <= last_read && room[(r - 1) * n + c] == 1
        };
        let is_goal = (r, c) == (n, n);
        if is_goal && has("arrives before any check") {
            return 1;
        }
        if r > n || c > n || is_wall(r, c) && !(is_goal && has("goal unchecked")) {
            return 0;
        }
        if is_goal {
            return i64::from(way != 0 || !has("never arrives rightwards"));
        }
        if let Some(&known) = memo.get(&pipe) {
            return known;
        }

        let checks_above =
            !(has("above unchecked") || way == 2 && has("above unchecked after down"));
        let mut total = 0;
        if r < n && c < n && !is_wall(r + 1, c) && !(checks_above && is_wall(r, c + 1)) {
            total = count((r + 1, c + 1, 1), room, mistakes, memo);
        } else if (r + 1, c + 1) == (n, n) && has("arrives before any check") {
            total = 1;
        }
        if way != 2 || has("turns right from down") {
            total = total.wrapping_add(count((r, c + 1, 0), room, mistakes, memo));
        }
        let goes_down = match way {
            0 => c > 2 && has("down from right, for j in 3..=n"),
            1 => true,
            _ => !has("never down twice"),
        };
        if goes_down {
            total = total.wrapping_add(count((r + 1, c, 2), room, mistakes, memo));
        }
        memo.insert(pipe, total);
        total
    }

    let start = if mistakes.contains(&"starts at the tail") { (1, 1, 0) } else { (1, 2, 0) };
    let total = count(start, &numbers(input), mistakes, &mut HashMap::new());
    if mistakes.contains(&"unsigned") { (total as u32).into() } else { total }
}

/// Solves 17070 and 17069 by adding up counts in a breadth-first search.
pub fn pipe_by_queue(input: &str) -> i64 {
    let room = numbers(input);
    let n = room[0];
    let is_free = |r: usize, c: usize| r <= n && c <= n && room[(r - 1) * n + c] == 0;

    let mut counts = HashMap::from([((1, 2, '-'), 1)]);
    let mut queue = VecDeque::from([(1, 2, '-')]);
    while let Some(pipe @ (r, c, way)) = queue.pop_front() {
        let is_clear = is_free(r, c + 1) && is_free(r + 1, c);
        let pushes = [
            ((r, c + 1, '-'), way != '|'),
            ((r + 1, c, '|'), way != '-'),
            ((r + 1, c + 1, '/'), is_clear),
        ];
        for (next, is_allowed) in pushes {
            if is_allowed && is_free(next.0, next.1) {
                if !counts.contains_key(&next) {
                    queue.push_back(next);
                }
                *counts.entry(next).or_default() += counts[&pipe];
            }
        }
    }
    "-|/".chars().filter_map(|way| counts.get(&(n, n, way))).sum()
}

/// Solves 1577 by a table.
pub fn road(input: &str, mistakes: &[&str]) -> i64 {
    type Crossing = (usize, usize);
    let has = |mistake: &str| mistakes.contains(&mistake);
    let numbers = numbers(input);
    let (n, m) = (numbers[0], numbers[1]);
    let mut closed = HashSet::new();
    for road in numbers[3..].chunks(4) {
        let (from, mut to) = ((road[0], road[1]), (road[2], road[3]));
        if has("closes the road after (a, b)") {
            to = (from.0 + from.0.abs_diff(to.0), from.1 + from.1.abs_diff(to.1));
        }
        if has("a road along y clears the mark") && from.0 == to.0 {
            let far = from.max(to);
            closed.retain(|&(one, other): &(Crossing, Crossing)| one.max(other) != far);
        }
        for road in
            [(from, to), (to, from)].into_iter().take(if has("one direction") { 1 } else { 2 })
        {
            if !closed.insert(road) && has("toggles") {
                closed.remove(&road);
            }
        }
    }
    let ends: HashSet<_> = closed.iter().map(|road| road.0).collect();
    let is_closed = |from, to| {
        closed.contains(&(from, to))
            || has("marks ends") && ends.contains(&from) && ends.contains(&to)
    };

    let mut ways = vec![vec![0_i64; m + 1]; n + 1];
    ways[0][0] = 1;
    for (x, y) in itertools::iproduct!(0..=n, 0..=m).skip(1) {
        let left = if x > 0 && !is_closed((x - 1, y), (x, y)) { ways[x - 1][y] } else { 0 };
        let below = if y > 0 && !is_closed((x, y - 1), (x, y)) { ways[x][y - 1] } else { 0 };
        ways[x][y] = left.wrapping_add(below);
        if has("int") {
            ways[x][y] = (ways[x][y] as i32).into();
        }
    }
    ways[n][m]
}

/// Solves 1577 in JavaScript's numbers.
pub fn road_in_doubles(input: &str) -> f64 {
    let numbers = numbers(input);
    let middles: HashSet<_> =
        numbers[3..].chunks(4).map(|road| (road[0] + road[2], road[1] + road[3])).collect();
    let mut row = vec![0.0; numbers[1] + 1];
    row[0] = 1.0;
    for (x, y) in itertools::iproduct!(0..=numbers[0], 0..=numbers[1]) {
        if x > 0 && middles.contains(&(2 * x - 1, 2 * y)) {
            row[y] = 0.0;
        }
        if y > 0 && !middles.contains(&(2 * x, 2 * y - 1)) {
            row[y] += row[y - 1];
        }
    }
    row[numbers[1]]
}
