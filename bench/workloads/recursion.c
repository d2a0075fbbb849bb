/* An opponent for four-in-a-row searches its game tree with alpha-beta pruning. */
#include "workload.h"

enum { COLUMNS = 7, ROWS = 6, STRIDE = COLUMNS + 1, DEPTH = 5, WIN = 10000 };

const unsigned workload_passes = 3072;

/* An empty border surrounds the board, so that runs end without a bounds test. */
static int board[(ROWS + 2) * STRIDE + 1];
static uint8_t heights[COLUMNS];
static uint32_t visited;

static int run_length(int cell, int step, int player) {
    return board[cell + step] == player ? 1 + run_length(cell + step, step, player) : 0;
}

static int worth(int cell, int player) {
    static const int steps[] = {1, STRIDE - 1, STRIDE, STRIDE + 1};
    int total = 0;
    for (unsigned i = 0; i < COUNT(steps); i++) {
        int length = run_length(cell, steps[i], player) + run_length(cell, -steps[i], player);
        if (length >= 3)
            return WIN;
        total += length * length;
    }
    return total;
}

static int drop(int column, int player) {
    int cell = ++heights[column] * STRIDE + column + 1;
    board[cell] = player;
    return cell;
}

static void lift(int column) {
    board[heights[column]-- * STRIDE + column + 1] = 0;
}

static int search(int player, int depth, int alpha, int beta) {
    static const uint8_t order[COLUMNS] = {3, 2, 4, 1, 5, 0, 6};
    visited++;
    for (int i = 0; i < COLUMNS && alpha < beta; i++) {
        int column = order[i];
        if (heights[column] == ROWS)
            continue;
        int score = worth(drop(column, player), player);
        if (score < WIN && depth > 1)
            score -= search(-player, depth - 1, score - beta, score - alpha);
        lift(column);
        if (score > alpha)
            alpha = score;
    }
    return alpha;
}

void workload_prepare(void) {
    drop(COLUMNS / 2, 1);
}

uint32_t workload_pass(void) {
    int opening[ROWS - 1], player = -1;
    for (unsigned i = 0; i < COUNT(opening); i++, player = -player) {
        opening[i] = random_below(COLUMNS);
        drop(opening[i], player);
    }
    int score = search(player, DEPTH, -2 * WIN, 2 * WIN);
    for (unsigned i = 0; i < COUNT(opening); i++)
        lift(opening[i]);
    return digest(visited, score);
}
