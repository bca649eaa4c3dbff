/* Limits by where a connection comes from: an IPv4 address, an IPv6 /64, or a user of this machine. */
#ifndef SERVER_NET_ADDRESS_H
#define SERVER_NET_ADDRESS_H

#include "server/base/settings.h"
#include <stdint.h>

struct addresses;
struct address;
struct peer;

enum allowance { ALLOW_GUEST, ALLOW_GAME, ALLOW_GUESS, ALLOW_CONNECTION, ALLOW_REQUEST, ALLOWANCE_COUNT };

struct addresses *addresses_new(const struct settings *settings);
void addresses_free(struct addresses *addresses);
/* Forgets those that have no connection and nothing to earn back. */
void addresses_tick(struct addresses *addresses);

/* Replaces the banned ranges with those in a list, as peer.h reads them. */
void addresses_set_bans(struct addresses *addresses, const char *list);
bool addresses_bans(const struct addresses *addresses, const struct peer *peer);

/* NULL, with the reason in `refusal`, if that address is banned or has all the connections that it may. */
struct address *address_connect(struct addresses *addresses, const struct peer *peer, const char **refusal);
/* For the SSH gateway, whose clients are each counted once it has said who they are. */
struct address *address_connect_unlimited(struct addresses *addresses, const struct peer *peer);
void address_disconnect(struct address *address);
struct addresses *address_registry(const struct address *address);

/* 0 if the address may have one more now. */
int address_wait_seconds(const struct address *address, enum allowance allowance);
/* A negative amount gives back. */
void address_spend(struct address *address, enum allowance allowance, int amount);

bool address_may_replay(const struct address *address);
void address_note_replay(struct address *address, int change);

#endif
