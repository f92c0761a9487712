/* A solution to `marbles` with a common mistake: it moves the marbles in reading order. */
#include <stdio.h>

int main(void) {
    char board[40][41], tilts[41];
    int rows, columns, count, left = 0;
    if (scanf("%d %d", &rows, &columns) != 2) return 1;
    for (int y = 0; y < rows; y++)
        if (scanf("%40s", board[y]) != 1) return 1;
    if (scanf("%d %40s", &count, tilts) != 2) return 1;

    for (const char *tilt = tilts; *tilt; tilt++) {
        int down = (*tilt == 'S') - (*tilt == 'N'), right = (*tilt == 'E') - (*tilt == 'O');
        for (int cell = 0; cell < rows * columns; cell++) {
            int y = cell / columns, x = cell % columns;
            if (board[y][x] != 'x') continue;
            board[y][x] = '.';
            while (board[y + down][x + right] == '.') y += down, x += right;
            if (board[y + down][x + right] != 'O') board[y][x] = 'x';
        }
    }
    for (int cell = 0; cell < rows * columns; cell++) left += board[cell / columns][cell % columns] == 'x';
    printf("%d\n", left);
}
