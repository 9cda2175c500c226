from collections import deque

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def search():
    fewest = [[31] * w for _ in range(h)]
    fewest[0][0] = 0
    queue = deque([(0, 0, 0, 0)])
    while queue:
        y, x, used, moves = queue.popleft()
        if y == h - 1 and x == w - 1:
            return moves
        for dy, dx in STEPS:
            ny, nx = y + dy, x + dx
            if 0 <= ny < h and 0 <= nx < w and not board[ny][nx] and used < fewest[ny][nx]:
                fewest[ny][nx] = used
                queue.append((ny, nx, used, moves + 1))
        if used < k:
            for dy, dx in JUMPS:
                ny, nx = y + dy, x + dx
                if 0 <= ny < h and 0 <= nx < w and not board[ny][nx] and used + 1 < fewest[ny][nx]:
                    fewest[ny][nx] = used + 1
                    queue.append((ny, nx, used + 1, moves + 1))
    return -1


k = int(input())
w, h = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(h)]
print(search())
