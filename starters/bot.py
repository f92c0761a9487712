#!/usr/bin/env python3
"""A Territory bot to start from. It runs a wall from edge to edge, then passes.

tiltyard territory test "python3 bot.py"
"""

import sys

Cell = tuple[int, int]

width, height, start_x, start_y = (int(input()) for _ in range(4))
mine: set[Cell] = {(start_x, start_y)}
blocked: set[Cell] = set()


def play(move: str) -> str:
    """Send a move, and return the reply."""
    print(move, flush=True)
    reply = input().strip()
    if reply in ("FINISH", "ERROR"):
        sys.exit()
    return reply


def cells_to_try() -> list[Cell]:
    """List the cells beside our walls that we know nothing about."""
    steps = [(-1, 0), (1, 0), (0, -1), (0, 1)]
    beside = {(x + dx, y + dy) for x, y in mine for dx, dy in steps} - mine - blocked
    return [(x, y) for x, y in beside if 0 <= x < width and 0 <= y < height]


def reach(axis: int, goal: int) -> None:
    """Build until a wall stands in a column (axis 0) or a row (axis 1)."""
    while all(wall[axis] != goal for wall in mine) and (cells := cells_to_try()):
        x, y = min(cells, key=lambda cell: (abs(cell[axis] - goal), cell[1], cell[0]))
        built = play(f"WALL\n{x} {y}") == "WALL"
        (mine if built else blocked).add((x, y))


reach(0, 0)
reach(0, width - 1)
while True:
    play("PASS")
