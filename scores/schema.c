#include "scores/schema.h"

/* Times are Unix seconds. Blobs are in the formats of protocol/channel/, which docs/storage.md lists. */
const char *const schema_migrations[SCHEMA_VERSION] = {
    "CREATE TABLE players ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  name TEXT UNIQUE COLLATE NOCASE," /* NULL for a guest. */
    "  key_hash BLOB NOT NULL UNIQUE,"
    "  key_exposed INTEGER NOT NULL," /* The play key has crossed an unencrypted link. */
    "  password TEXT,"
    "  roles INTEGER NOT NULL DEFAULT 0,"
    "  preferences BLOB NOT NULL,"
    "  uid INTEGER," /* Of the user of this machine who plays as them. */
    "  created INTEGER NOT NULL);"
    "CREATE INDEX players_by_uid ON players (uid) WHERE uid IS NOT NULL;"
    "CREATE TABLE bans (range TEXT PRIMARY KEY) WITHOUT ROWID;"

    /* Games in progress. */
    "CREATE TABLE saves ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,"
    "  numbered INTEGER NOT NULL,"
    "  origin BLOB NOT NULL,"
    "  started INTEGER NOT NULL,"
    "  dropped INTEGER NOT NULL DEFAULT 0," /* When its line last dropped. */
    "  rewound INTEGER NOT NULL DEFAULT 0," /* Past something that the player had seen. */
    "  UNIQUE (player, numbered));"
    "CREATE TABLE save_inputs ("
    "  save INTEGER NOT NULL REFERENCES saves ON DELETE CASCADE,"
    "  start INTEGER NOT NULL," /* Where these bytes belong in the game's stream of inputs. */
    "  bytes BLOB NOT NULL,"
    "  PRIMARY KEY (save, start)) WITHOUT ROWID;"
    "CREATE TABLE snapshots ("
    "  save INTEGER PRIMARY KEY REFERENCES saves ON DELETE CASCADE,"
    "  inputs INTEGER NOT NULL,"
    "  start INTEGER NOT NULL,"
    "  bytes BLOB NOT NULL);"

    /* How far the journal has been drained. It starts anywhere, so that no other database's journal can fit. */
    "CREATE TABLE journal (position INTEGER NOT NULL);"
    "INSERT INTO journal VALUES (random() & 0xffffffffffff);"

    /* Finished games, numbered in the order in which they ended. */
    "CREATE TABLE games ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  save INTEGER UNIQUE,"
    "  player INTEGER REFERENCES players ON DELETE SET NULL,"
    "  standing INTEGER NOT NULL,"
    "  ending INTEGER NOT NULL,"
    "  killer INTEGER NOT NULL,"
    "  gold INTEGER NOT NULL,"
    "  depth INTEGER NOT NULL,"
    "  deepest INTEGER NOT NULL,"
    "  turns INTEGER,"
    "  rules INTEGER,"
    "  dungeon INTEGER,"
    "  started INTEGER,"
    "  ended INTEGER NOT NULL,"
    "  imported_name TEXT,"
    "  imported_uid INTEGER,"
    "  imported_hash BLOB);"
    "CREATE INDEX games_by_rank ON games (gold DESC, id) WHERE standing = 1;"
    "CREATE INDEX games_by_player ON games (player, id);"
    "CREATE INDEX games_unconfirmed ON games (id) WHERE standing = 0;"
    "CREATE UNIQUE INDEX games_imported ON games (imported_hash) WHERE imported_hash IS NOT NULL;"
    "CREATE TABLE recordings ("
    "  game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,"
    "  origin BLOB NOT NULL,"
    "  outcome BLOB NOT NULL," /* With the last screen, the pack, and the series of depth and hit points. */
    "  inputs BLOB NOT NULL);"

    /* Running counts of the ranked games. */
    "CREATE TABLE counts_by_gold (gold INTEGER PRIMARY KEY, games INTEGER NOT NULL);"
    "CREATE TABLE counts_by_fate ("
    "  ending INTEGER, killer INTEGER, depth INTEGER, games INTEGER NOT NULL,"
    "  PRIMARY KEY (ending, killer, depth)) WITHOUT ROWID;",
};
