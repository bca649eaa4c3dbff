/* The texts that the operator supplies: the club's name, contact and welcome, and the forbidden words. */
#ifndef SERVER_BASE_OPERATOR_TEXTS_H
#define SERVER_BASE_OPERATOR_TEXTS_H

#include <stdbool.h>

struct settings;

/* Reads the files that the settings name, and fills in the clubs and the forbidden words. Logs why, if it cannot. */
bool operator_texts_load(struct settings *settings);

#endif
