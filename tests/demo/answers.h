/* Exercises the C library, on the console and on the host, so that the two can be compared. */
#pragma once

enum { ANSWER_COUNT = 400, ANSWER_SIZE = 512 };

void answer(unsigned index, char text[ANSWER_SIZE]);
