input()
print(len(set(map(int, input().split()))))
