# The format cannot promise that an answer exists.
n, k = map(int, input().split())
a = list(map(int, input().split()))
assert any(k - value in a[:at] for at, value in enumerate(a)), "no two values add up to k"
