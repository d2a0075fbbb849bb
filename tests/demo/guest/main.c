#include "answers.h"

#include <dolphin/os.h>

int main(void) {
    char text[ANSWER_SIZE];
    for (unsigned i = 0; i < ANSWER_COUNT; i++) {
        answer(i, text);
        OSReport("%s\n", text);
    }
}
