// A hash table keyed by a remainder: quick, unless many values have the same one.
#include <stdio.h>

enum { BUCKETS = 20011, MOST = 100000 };
static int first[BUCKETS], next[MOST + 1], values[MOST + 1];

int main(void) {
    int n, value, count = 0;
    if (scanf("%d", &n) != 1) return 1;
    while (n-- > 0 && scanf("%d", &value) == 1) {
        int *bucket = &first[value % BUCKETS], at = *bucket;
        while (at != 0 && values[at] != value) at = next[at];
        if (at == 0) {
            values[++count] = value;
            next[count] = *bucket;
            *bucket = count;
        }
    }
    printf("%d\n", count);
}
