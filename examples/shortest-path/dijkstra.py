import heapq

n, m = map(int, input().split())
neighbours: list[list[tuple[int, int]]] = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, w = map(int, input().split())
    neighbours[u].append((v, w))
    neighbours[v].append((u, w))
distance: dict[int, int] = {}
queue = [(0, 1)]
while queue:
    length, node = heapq.heappop(queue)
    if node not in distance:
        distance[node] = length
        for other, w in neighbours[node]:
            heapq.heappush(queue, (length + w, other))
print(distance[n])
