/* Play keys: 60 random bits, written like k7mq-2xfd-9wha, that let a player be themselves and nothing more. */
#ifndef SERVER_PLAYERS_PLAY_KEY_H
#define SERVER_PLAYERS_PLAY_KEY_H

#include "scores/accounts.h"

enum { PLAY_KEY_SIZE = 15 };

void play_key_make(char text[static PLAY_KEY_SIZE], uint8_t hash[static KEY_HASH_SIZE]);

/* Forgives letter case, dashes, spaces, and letters that look like digits. False if it cannot be a key. */
bool play_key_hash(const char *typed, uint8_t hash[static KEY_HASH_SIZE]);

/* Whether it is just as keys are shown, and so meant as a key: a long name can be made of the same symbols. */
bool play_key_is_written_out(const char *typed);

/* A key that play_key_hash() has accepted, as play_key_make() wrote it. */
void play_key_tidy(const char *typed, char text[static PLAY_KEY_SIZE]);

#endif
