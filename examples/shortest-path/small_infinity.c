// Wrong on purpose: a real distance can be more than its "infinity".
#include <stdio.h>

int n, m, from[50000], to[50000], weight[50000];
long long best[20001];

int relax(int start, int end, int w) {
    if (best[start] + w >= best[end]) return 0;
    best[end] = best[start] + w;
    return 1;
}

int main(void) {
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int i = 0; i < m; i++)
        if (scanf("%d %d %d", &from[i], &to[i], &weight[i]) != 3) return 1;
    for (int node = 2; node <= n; node++) best[node] = 1000000000;
    for (int changed = 1; changed;) {
        changed = 0;
        for (int i = 0; i < m; i++) changed |= relax(from[i], to[i], weight[i]) | relax(to[i], from[i], weight[i]);
    }
    printf("%lld\n", best[n]);
}
