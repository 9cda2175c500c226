package main

import "fmt"

func main() {
	var n, m, k int
	fmt.Scan(&n, &m, &k)
	var closed [201][201]bool
	for ; k > 0; k-- {
		var a, b, c, d int
		fmt.Scan(&a, &b, &c, &d)
		closed[a+c][b+d] = true
	}
	var ways [101][101]uint64
	ways[0][0] = 1
	for x := 0; x <= n; x++ {
		for y := 0; y <= m; y++ {
			if x > 0 && !closed[2*x-1][2*y] {
				ways[x][y] += ways[x-1][y]
			}
			if y > 0 && !closed[2*x][2*y-1] {
				ways[x][y] += ways[x][y-1]
			}
		}
	}
	fmt.Println(ways[n][m])
}
