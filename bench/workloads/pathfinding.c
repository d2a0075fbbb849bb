/* A* over a grid of uneven ground, with a binary heap. */
#include "workload.h"

enum { SIDE = 96, CELLS = SIDE * SIDE, WALL = 0, SEARCHES = 2 };

const unsigned workload_passes = 512;

typedef struct Cell {
    uint16_t search, cost, parent;
    uint8_t ground;
    bool closed;
} Cell;

typedef struct Open {
    uint16_t estimate, cell;
} Open;

static Cell cells[CELLS];
static Open heap[4 * CELLS];
static unsigned heap_size;
static uint16_t search;

static void push(Open item) {
    unsigned place = heap_size++;
    for (; place && heap[(place - 1) / 2].estimate > item.estimate; place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = item;
}

static unsigned pop(void) {
    unsigned cell = heap[0].cell, place = 0;
    Open item = heap[--heap_size];
    for (unsigned child = 1; child < heap_size; place = child, child = 2 * child + 1) {
        if (child + 1 < heap_size && heap[child + 1].estimate < heap[child].estimate)
            child++;
        if (heap[child].estimate >= item.estimate)
            break;
        heap[place] = heap[child];
    }
    heap[place] = item;
    return cell;
}

static int distance(int a, int b) {
    return __builtin_abs(a % SIDE - b % SIDE) + __builtin_abs(a / SIDE - b / SIDE);
}

static void reach(int index, int parent, unsigned cost, int goal) {
    Cell *cell = &cells[index];
    cost += cell->ground;
    if (cell->ground == WALL || (cell->search == search && cell->cost <= cost))
        return;
    *cell = (Cell){search, cost, parent, cell->ground, false};
    push((Open){cost + distance(index, goal), index});
}

static uint32_t digest_path(int start, int goal) {
    uint32_t sum = cells[goal].cost;
    for (int at = goal; at != start; at = cells[at].parent)
        sum = digest(sum, at);
    return sum;
}

static uint32_t find_path(int start, int goal) {
    static const int steps[] = {1, -1, SIDE, -SIDE};
    search++;
    heap_size = 0;
    reach(start, start, 0, goal);
    while (heap_size) {
        int at = pop();
        if (at == goal)
            return digest_path(start, goal);
        if (cells[at].closed)
            continue;
        cells[at].closed = true;
        for (unsigned i = 0; i < COUNT(steps); i++)
            reach(at + steps[i], at, cells[at].cost, goal);
    }
    return 0;
}

static int random_open_cell(void) {
    for (;;) {
        int cell = random_below(CELLS);
        if (cells[cell].ground != WALL)
            return cell;
    }
}

void workload_prepare(void) {
    for (int y = 1; y < SIDE - 1; y++)
        for (int x = 1; x < SIDE - 1; x++)
            cells[y * SIDE + x].ground = random_below(5);
}

uint32_t workload_pass(void) {
    uint32_t sum = 0;
    for (int i = 0; i < SEARCHES; i++) {
        int start = random_open_cell();
        sum = digest(sum, find_path(start, random_open_cell()));
    }
    return sum;
}
