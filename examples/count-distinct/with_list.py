input()
seen: list[int] = []
for value in map(int, input().split()):
    if value not in seen:
        seen.append(value)
print(len(seen))
