/* Trouble that a player must hear of at once, though no terminal is in sight. Any thread raises an
 * alert, and whatever shows the game takes it. */
#pragma once

/* `words` are few, and a literal. Unless `cause` is NULL, both are logged too. */
void alert_raise(const char *words, const char *cause);

/* The latest alert's words, once; or NULL. */
const char *alert_take(void);
