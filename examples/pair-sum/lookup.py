# Wrong on purpose: it may pair a value with itself.
n, k = map(int, input().split())
place = {value: at for at, value in enumerate(map(int, input().split()), 1)}
print(*next((place[value], place[k - value]) for value in place if k - value in place))
