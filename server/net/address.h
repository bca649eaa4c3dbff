/*
 * Limits by where a connection comes from: an IPv4 address, an IPv6 /56, or a user of this machine. A home is given a
 * /56 and a site a /48, so the addresses in one /48 also share limits, which are a few times those of one.
 */
#ifndef SERVER_NET_ADDRESS_H
#define SERVER_NET_ADDRESS_H

#include "server/base/settings.h"
#include <stdint.h>

struct addresses;
struct address;
struct peer;

enum allowance {
    ALLOW_GUEST,
    ALLOW_GAME,
    ALLOW_GUESS, /* Of a password. */
    ALLOW_WRONG_KEY,
    ALLOW_HASH,
    ALLOW_CONNECTION,
    ALLOW_REQUEST,
    ALLOW_STORED_BYTES,
    ALLOW_REPLAY_MICROSECONDS, /* Of the processor, to resume games and to show replays. */
    ALLOWANCE_COUNT
};

struct addresses *addresses_new(const struct settings *settings);
void addresses_free(struct addresses *addresses);
/* Forgets those that are not held, and have nothing to earn back. */
void addresses_tick(struct addresses *addresses);

/* Replaces the banned ranges with those in a list, as peer.h reads them. */
void addresses_set_bans(struct addresses *addresses, const char *list);
void addresses_add_bans(struct addresses *addresses, const char *list);
bool addresses_bans(const struct addresses *addresses, const struct peer *peer);

/* NULL, with the reason in `refusal`, if that address is banned or has all the connections that it may. */
struct address *address_connect(struct addresses *addresses, const struct peer *peer, const char **refusal);
/* For the SSH gateway, whose clients are each counted once it has said who they are. */
struct address *address_connect_unlimited(struct addresses *addresses, const struct peer *peer);
void address_disconnect(struct address *address);
struct addresses *address_registry(const struct address *address);

/* For work that may outlast the connection. Both take NULL. */
struct address *address_hold(struct address *address);
void address_release(struct address *address);

/* 0 if the address may have more now. */
int64_t address_wait_ms(const struct address *address, enum allowance allowance);
int address_wait_seconds(const struct address *address, enum allowance allowance);
/* It may spend more than it has, and then waits longer. A negative amount gives back. */
void address_spend(struct address *address, enum allowance allowance, int amount);

/* Whether the first has lately spent less than the second. */
bool address_spent_less(const struct address *first, const struct address *second, enum allowance allowance);

bool address_may_replay(const struct address *address);
void address_note_replay(struct address *address, int change);

#endif
