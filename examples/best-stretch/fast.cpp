// Wrong on purpose: it allows a stretch of no values.
#include <algorithm>
#include <cstdio>

int main() {
    int n;
    long long best = 0, ending_here = 0, value;
    if (scanf("%d", &n) != 1) return 1;
    while (n-- > 0 && scanf("%lld", &value) == 1) {
        ending_here = std::max(ending_here + value, value);
        best = std::max(best, ending_here);
    }
    printf("%lld\n", best);
}
