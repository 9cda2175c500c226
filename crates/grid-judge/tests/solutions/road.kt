fun main() {
    val (n, m) = readLine()!!.split(" ").map { it.toInt() }
    val closed = Array(201) { BooleanArray(201) }
    repeat(readLine()!!.toInt()) {
        val (a, b, c, d) = readLine()!!.split(" ").map { it.toInt() }
        closed[a + c][b + d] = true
    }
    val ways = Array(n + 1) { LongArray(m + 1) }
    ways[0][0] = 1
    for (x in 0..n) for (y in 0..m) {
        if (x > 0 && !closed[2 * x - 1][2 * y]) ways[x][y] += ways[x - 1][y]
        if (y > 0 && !closed[2 * x][2 * y - 1]) ways[x][y] += ways[x][y - 1]
    }
    println(ways[n][m])
}
