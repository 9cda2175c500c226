fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0];
    let free = |r: usize, c: usize| (1 - numbers[1 + (r - 1) * n + c - 1]) as u64;
    let mut ways = vec![vec![[0_u64; 3]; n + 1]; n + 1];
    ways[1][2][0] = 1;
    for r in 1..=n {
        for c in 3..=n {
            ways[r][c][0] = free(r, c) * (ways[r][c - 1][0] + ways[r][c - 1][1]);
            if r > 1 {
                let square = free(r, c) * free(r - 1, c) * free(r, c - 1);
                ways[r][c][1] = square * ways[r - 1][c - 1].iter().sum::<u64>();
                ways[r][c][2] = free(r, c) * (ways[r - 1][c][1] + ways[r - 1][c][2]);
            }
        }
    }
    println!("{}", ways[n][n].iter().sum::<u64>());
}
