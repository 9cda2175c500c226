n, m = map(int, input().split())
closed = set()
for _ in range(int(input())):
    a, b, c, d = map(int, input().split())
    closed.add((a, b, c, d))
    closed.add((c, d, a, b))
ways = [[0] * 101 for _ in range(101)]
ways[0][0] = 1
for x in range(n + 1):
    for y in range(m + 1):
        if x and (x - 1, y, x, y) not in closed:
            ways[x][y] += ways[x - 1][y]
        if y and (x, y - 1, x, y) not in closed:
            ways[x][y] += ways[x][y - 1]
print(ways[n][m])
