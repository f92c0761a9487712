# Wrong on purpose: one pass over the edges is not always enough.
import sys

n, m, *numbers = map(int, sys.stdin.read().split())
best = {1: 0}
for u, v, w in zip(numbers[0::3], numbers[1::3], numbers[2::3]):
    for start, end in (u, v), (v, u):
        if start in best:
            best[end] = min(best.get(end, 10**30), best[start] + w)
print(best.get(n, -1))
