const [n, m, k, ...ends] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);
const closed = new Set();
for (let i = 0; i < 4 * k; i += 4) {
  const [a, b, c, d] = ends.slice(i, i + 4);
  closed.add(`${a + c} ${b + d}`);
}
const ways = Array.from({ length: n + 1 }, () => Array(m + 1).fill(BigInt(0)));
ways[0][0] = BigInt(1);
for (let x = 0; x <= n; x++) {
  for (let y = 0; y <= m; y++) {
    if (x && !closed.has(`${2 * x - 1} ${2 * y}`)) ways[x][y] += ways[x - 1][y];
    if (y && !closed.has(`${2 * x} ${2 * y - 1}`)) ways[x][y] += ways[x][y - 1];
  }
}
console.log(String(ways[n][m]));
