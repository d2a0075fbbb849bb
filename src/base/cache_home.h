/* Where the cache is. */
#pragma once

/* As file_home_path gives it, or in a spare folder if the user cannot write to that cache. */
char *cache_home_path(const char *name);
