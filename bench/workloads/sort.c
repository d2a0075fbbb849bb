/* Orders a draw list with a generic quicksort, through two comparators. */
#include "workload.h"

enum { DRAWS = 2000, SMALL = 8 };

const unsigned workload_passes = 256;

typedef struct Draw {
    uint16_t layer, material;
    float depth;
    uint32_t id;
} Draw;

typedef int Comparator(const void *a, const void *b);

static Draw draws[DRAWS];
static const void *list[DRAWS];

static int by_material(const void *left, const void *right) {
    const Draw *a = left, *b = right;
    if (a->layer != b->layer)
        return a->layer - b->layer;
    return a->material != b->material ? a->material - b->material : (int)(a->id - b->id);
}

static int by_depth(const void *left, const void *right) {
    const Draw *a = left, *b = right;
    return a->depth > b->depth ? -1 : a->depth < b->depth;
}

static void insertion_sort(const void **items, int count, Comparator *compare) {
    for (int i = 1; i < count; i++) {
        const void *item = items[i];
        int place = i;
        for (; place > 0 && compare(items[place - 1], item) > 0; place--)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

static void quicksort(const void **items, int count, Comparator *compare) {
    while (count > SMALL) {
        const void *pivot = items[count / 2];
        int low = 0, high = count - 1;
        while (low <= high) {
            while (compare(items[low], pivot) < 0)
                low++;
            while (compare(items[high], pivot) > 0)
                high--;
            if (low <= high) {
                const void *item = items[low];
                items[low++] = items[high];
                items[high--] = item;
            }
        }
        quicksort(items, high + 1, compare);
        items += low;
        count -= low;
    }
    insertion_sort(items, count, compare);
}

void workload_prepare(void) {
    for (unsigned i = 0; i < DRAWS; i++) {
        draws[i].layer = random_below(4);
        draws[i].material = random_below(90);
        draws[i].depth = random_signed() * 500;
        draws[i].id = i;
        list[i] = &draws[i];
    }
}

uint32_t workload_pass(void) {
    static Comparator *const orders[] = {by_material, by_depth};
    for (unsigned i = 0; i < DRAWS; i++)
        draws[i].depth += random_signed();
    uint32_t sum = 0;
    for (unsigned order = 0; order < COUNT(orders); order++) {
        quicksort(list, DRAWS, orders[order]);
        for (unsigned i = 0; i < DRAWS; i += 7)
            sum = digest(sum, ((const Draw *)list[i])->id);
    }
    return sum;
}
