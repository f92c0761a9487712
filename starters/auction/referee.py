"""Auction: a tiny game for 2 to 8 players, as a referee for `tiltyard tournament --relay`.

Everyone starts with 100 coins. Each round offers a prize, and all bid in secret. Everyone pays their bid, and
the highest bidders each gain the prize. The most prizes in value win.

A bot reads one line a round, "PRIZE COINS ROUNDS_LEFT", and writes its bid.
"""

import random

random.seed(int(input().split()[1]))  # ###Seed N
seats = range(int(input().split()[1]))  # ###Start PLAYERS
rounds = random.randint(4, 12)
print("###Fact rounds", rounds)
coins = [100 for _ in seats]
won = [0 for _ in seats]

for rounds_left in range(rounds, 0, -1):
    prize = random.randint(1, 9)
    bids = []
    for seat in seats:
        print("###Input", seat)
        print(prize, coins[seat], rounds_left)
        print("###Output", seat, 1)
        bid = input().strip()
        # A bot may write anything. Here, whatever is not a bid that it can pay counts as 0.
        bids.append(int(bid) if bid in map(str, range(coins[seat] + 1)) else 0)
    for seat in seats:
        coins[seat] -= bids[seat]
        if bids[seat] == max(bids):
            won[seat] += prize

# Best first, with the digits of tied seats joined: "###End 2 01".
totals = sorted(set(won), reverse=True)
print("###End", *("".join(str(seat) for seat in seats if won[seat] == total) for total in totals))
