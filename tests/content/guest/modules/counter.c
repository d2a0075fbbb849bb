/* Has code, data and BSS, and two relocations too far apart for one row. */
#include <dolphin/os.h>

static volatile int count;
static const char *volatile words[20000] = {[0] = "first", [19999] = "last"};

/* NOLINTBEGIN(bugprone-reserved-identifier): the format gives it this name. */
void _prolog(int times);

void _prolog(int times) {
    while (times--)
        count++;
    OSReport("%s %d %s\n", words[0], count, words[19999]);
}
/* NOLINTEND(bugprone-reserved-identifier) */
