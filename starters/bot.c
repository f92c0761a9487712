/* A Territory bot to start from. It runs one wall from the left edge to the right, then passes.
 *
 *   cc -O2 -o mybot bot.c && tiltyard territory test ./mybot
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 512 };
enum cell { UNKNOWN, MINE, BLOCKED };

static int width, height;
static char board[MAX_SIDE][MAX_SIDE]; /* what we have learnt, as board[y][x] */

static int is_mine(int x, int y) {
    return x >= 0 && x < width && y >= 0 && y < height && board[y][x] == MINE;
}

static int can_try(int x, int y) {
    return board[y][x] == UNKNOWN &&
           (is_mine(x - 1, y) || is_mine(x + 1, y) || is_mine(x, y - 1) || is_mine(x, y + 1));
}

/* Sends a move, which is a pass if x is negative. Returns whether a wall was built. */
static int play(int x, int y) {
    char reply[16];
    if (x < 0) {
        printf("PASS\n");
    } else {
        printf("WALL\n%d %d\n", x, y);
    }
    fflush(stdout);
    if (scanf("%15s", reply) != 1 || !strcmp(reply, "FINISH") || !strcmp(reply, "ERROR")) {
        exit(0);
    }
    return !strcmp(reply, "WALL");
}

/* Builds until a wall stands in a column (axis 0) or a row (axis 1), or no cell is left to try. */
static void reach(int axis, int goal) {
    for (;;) {
        int best_x = -1, best_y = -1, best_distance = MAX_SIDE;
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int distance = abs((axis == 0 ? x : y) - goal);
                if (distance == 0 && is_mine(x, y)) {
                    return;
                }
                if (distance < best_distance && can_try(x, y)) {
                    best_x = x;
                    best_y = y;
                    best_distance = distance;
                }
            }
        }
        if (best_x < 0) {
            return;
        }
        board[best_y][best_x] = play(best_x, best_y) ? MINE : BLOCKED;
    }
}

int main(void) {
    int x, y;
    if (scanf("%d %d %d %d", &width, &height, &x, &y) != 4) {
        return 1;
    }
    board[y][x] = MINE;
    reach(0, 0);
    reach(0, width - 1);
    for (;;) {
        play(-1, -1);
    }
}
