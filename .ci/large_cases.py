"""Writes one large input for each solver into a folder, with the answer of a plain method."""

import math
import random
import sys
from collections import deque
from pathlib import Path

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
JUMPS = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
Grid = list[list[int]]


def scattered(side: int, density: float) -> Grid:
    rng = random.Random(side)
    grid = [[int(rng.random() < density) for _ in range(side)] for _ in range(side)]
    grid[0][0] = grid[0][1] = grid[-1][-1] = 0
    return grid


def rows(grid: Grid) -> str:
    return "".join(" ".join(map(str, row)) + "\n" for row in grid)


def pipe_routes(room: Grid) -> int:
    side = len(room)
    across, down, diagonal = ([[0] * side for _ in room] for _ in range(3))
    across[0][1] = 1
    for row in range(side):
        for col in range(2, side):
            if room[row][col]:
                continue
            across[row][col] = across[row][col - 1] + diagonal[row][col - 1]
            if row == 0:
                continue
            down[row][col] = down[row - 1][col] + diagonal[row - 1][col]
            if not room[row - 1][col] and not room[row][col - 1]:
                diagonal[row][col] = sum(it[row - 1][col - 1] for it in (across, down, diagonal))
    return across[-1][-1] + down[-1][-1] + diagonal[-1][-1]


def monkey_moves(board: Grid, jumps: int) -> int:
    side = len(board)
    moves = {(0, 0, 0): 0}
    queue = deque(moves)
    while queue:
        row, col, used = here = queue.popleft()
        if row == col == side - 1:
            return moves[here]
        for offsets, then_used in ((STEPS, used), (JUMPS, used + 1)):
            for down, right in offsets if then_used <= jumps else []:
                there = (row + down, col + right, then_used)
                inside = 0 <= there[0] < side and 0 <= there[1] < side
                if inside and not board[there[0]][there[1]] and there not in moves:
                    moves[there] = moves[here] + 1
                    queue.append(there)
    return -1


def write(solver: str, text: str, answer: int) -> None:
    folder = Path(sys.argv[1])
    (folder / f"{solver}.in").write_text(text)
    (folder / f"{solver}.out").write_text(f"{answer}\n")


def main() -> None:
    room = scattered(600, 0.01)
    write("pipe-move", f"600\n{rows(room)}", pipe_routes(room))

    # Half of all routes start along the closed road.
    write("road-count", "3000 3000\n1\n0 0 0 1\n", math.comb(6000, 3000) // 2)

    board = scattered(400, 0.2)
    write("horse-monkey", f"5\n400 400\n{rows(board)}", monkey_moves(board, 5))


main()
