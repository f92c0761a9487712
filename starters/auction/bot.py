"""Plays Auction. Its one argument says how much more it bids for a larger prize: with 0, it spends evenly."""

import sys

keenness = float(sys.argv[1]) if len(sys.argv) > 1 else 1.0

for line in sys.stdin:
    prize, coins, rounds_left = map(int, line.split())
    weight = (prize / 5) ** keenness
    print(int(coins * weight / (weight + rounds_left - 1)))
