"""A solution to `marbles` with a common mistake: it moves the marbles in reading order."""

import sys

STEPS: dict[str, tuple[int, int]] = {"N": (-1, 0), "S": (1, 0), "O": (0, -1), "E": (0, 1)}


def main() -> None:
    rows, _, *words = sys.stdin.read().split()
    board = [list(row) for row in words[: int(rows)]]
    for tilt in words[-1]:
        down, right = STEPS[tilt]
        marbles = [(y, x) for y, row in enumerate(board) for x, cell in enumerate(row) if cell == "x"]
        for y, x in marbles:
            board[y][x] = "."
            while board[y + down][x + right] == ".":
                y, x = y + down, x + right
            if board[y + down][x + right] != "O":
                board[y][x] = "x"
    print(sum(row.count("x") for row in board))


main()
