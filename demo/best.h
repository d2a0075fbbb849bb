/* Each level's best time, kept between runs. */
#pragma once

/* In seconds; 0 if there is none. */
float best_load(const char *name);
void best_store(const char *name, float seconds);
