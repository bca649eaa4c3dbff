#include "scores/schema.h"

#include "scores/chores.h"
#include "scores/sql_terms.h"

#define CONVERT_FORMAT_1 "80"
_Static_assert(CHORE_CONVERT_FORMAT_1 == 80, "the kinds of chore are stored");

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
    "  created INTEGER NOT NULL,"
    "  shown_name TEXT COLLATE NOCASE AS (coalesce(name, 'guest-' || id)));"
    "CREATE INDEX players_by_shown_name ON players (shown_name);"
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
    "CREATE INDEX games_by_rank ON games (gold DESC, id) WHERE " IS_RANKED ";"
    "CREATE INDEX games_won ON games (gold DESC, id) WHERE " IS_RANKED " AND " IS_WIN ";"
    "CREATE INDEX games_by_player ON games (player, id);"
    "CREATE INDEX games_unconfirmed ON games (id) WHERE " IS_UNCONFIRMED ";"
    "CREATE UNIQUE INDEX games_imported ON games (imported_hash) WHERE imported_hash IS NOT NULL;"
    "CREATE INDEX games_by_imported_name ON games (imported_name COLLATE NOCASE) WHERE imported_name IS NOT NULL;"
    "CREATE INDEX games_of_death ON games (id) WHERE " IS_DEATH " AND save IS NOT NULL AND " IS_NOT_REMOVED ";"
    "CREATE TABLE recordings ("
    "  game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,"
    "  origin BLOB NOT NULL,"
    "  outcome BLOB NOT NULL," /* With the last screen, the pack, and the series of depth and hit points. */
    "  inputs BLOB NOT NULL);"

    /* Each ranked game's place on each board that lists it, which scores/reports/boards.c explains. */
    "CREATE TABLE places ("
    "  board INTEGER, sort_key INTEGER, game INTEGER, ties_ahead INTEGER NOT NULL, owner INTEGER NOT NULL,"
    "  PRIMARY KEY (board, sort_key, game)) WITHOUT ROWID;"
    "CREATE INDEX places_by_owner ON places (board, owner, sort_key, game);"
    "CREATE TABLE counts_by_place ("
    "  board INTEGER, shift INTEGER, bucket INTEGER, games INTEGER NOT NULL,"
    "  PRIMARY KEY (board, shift, bucket)) WITHOUT ROWID;"

    /* The best ranked game that was not won, of each player, and of each Unix user of an imported file. */
    "CREATE TABLE bests (owner INTEGER PRIMARY KEY, gold INTEGER NOT NULL, game INTEGER NOT NULL);"
    "CREATE INDEX bests_by_rank ON bests (gold DESC, game);"

    /* The xlogfile, whose lines never move: `start` is where each begins, and a name can only be overwritten. */
    "CREATE TABLE xlog (start INTEGER PRIMARY KEY, game INTEGER NOT NULL UNIQUE, line TEXT NOT NULL);"
    "CREATE TRIGGER xlog_forgets_name AFTER UPDATE OF player ON games WHEN new.player IS NULL BEGIN"
    "  UPDATE xlog SET line = printf('name=%.*c', instr(line, char(9)) - 6, '_') || substr(line, instr(line, char(9)))"
    "  WHERE game = new.id;"
    "END;"

    /* Running counts of the ranked games. */
    "CREATE TABLE counts_by_player ("
    "  player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,"
    "  games INTEGER NOT NULL, wins INTEGER NOT NULL, gold INTEGER NOT NULL, turns INTEGER NOT NULL);"
    "CREATE TABLE counts_by_fate ("
    "  ending INTEGER, killer INTEGER, depth INTEGER, games INTEGER NOT NULL,"
    "  PRIMARY KEY (ending, killer, depth)) WITHOUT ROWID;",

    /*
     * Format 2. This step reads no table, so neither size nor damage can hold it up; a chore does the rest.
     *
     * These tables are derived from `games`, and results_rebuild() makes them afresh: places, tie_shifts,
     * counts_by_place, bests, counts_by_player and counts_by_fate. So is `xlog`, but for its order and its old names.
     */
    "CREATE TABLE chores (kind INTEGER, subject INTEGER, position INTEGER NOT NULL, PRIMARY KEY (kind, subject))"
    "  WITHOUT ROWID;"

    /* An outcome and inputs are compressed, as is each new line of the xlogfile: see scores/compression.c. */
    "ALTER TABLE recordings RENAME TO format_1_recordings;"
    "INSERT INTO chores VALUES (" CONVERT_FORMAT_1 ", 0, 0);"
    "CREATE TABLE recordings ("
    "  game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,"
    "  origin BLOB NOT NULL,"
    "  outcome BLOB,"          /* NULL until the game has been replayed. Empty if that went astray. */
    "  inputs BLOB NOT NULL);" /* The first piece, which for most games is all. */
    "CREATE INDEX recordings_unreplayed ON recordings (game) WHERE outcome IS NULL;"
    "CREATE TABLE recording_pieces ("
    "  game INTEGER NOT NULL, start INTEGER NOT NULL, inputs BLOB NOT NULL, UNIQUE (game, start));"

    /* A change that is still to be made to `ties_ahead`, in each place of this key that comes after this game. */
    "CREATE TABLE tie_shifts ("
    "  board INTEGER, sort_key INTEGER, game INTEGER, change INTEGER NOT NULL,"
    "  PRIMARY KEY (board, sort_key, game)) WITHOUT ROWID;"

    /*
     * A save's inputs and a player's games may now outlast them, until a chore has run. This is how SQLite's manual
     * says to drop a foreign key without rewriting its table.
     */
    "DROP TRIGGER xlog_forgets_name;"
    "PRAGMA writable_schema = ON;"
    "UPDATE sqlite_schema SET sql = replace(sql, ' REFERENCES saves ON DELETE CASCADE', '') WHERE name = 'save_inputs';"
    "UPDATE sqlite_schema SET sql = replace(sql, ' REFERENCES players ON DELETE SET NULL', '') WHERE name = 'games';"
    "PRAGMA writable_schema = RESET;",

    /* How long a game may grow. It keeps the limits that it began with. 0 stands for the usual ones. */
    "ALTER TABLE saves ADD most_inputs INTEGER DEFAULT 0;"
    "ALTER TABLE saves ADD most_bytes INTEGER DEFAULT 0;",

    /* Several keys to a player: see scores/keys.h. */
    "CREATE TABLE keys ("
    "  hash BLOB PRIMARY KEY,"
    "  player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,"
    "  origin INTEGER NOT NULL,"
    "  exposed INTEGER NOT NULL,"
    "  by_password INTEGER NOT NULL,"
    "  parent BLOB," /* The key through which alone it was got. */
    "  created INTEGER NOT NULL,"
    "  used INTEGER NOT NULL,"
    "  revoked INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;"
    "CREATE INDEX keys_by_player ON keys (player);"
    "ALTER TABLE players ADD probation INTEGER DEFAULT 0;"    /* When an exposed key added the password. */
    "ALTER TABLE players ADD uid_settled INTEGER DEFAULT 0;", /* `uid` alone no longer logs anyone in. */

    /* Modes and contests: see scores/mode.h, scores/contests.h and scores/entrants.h. */
    "ALTER TABLE saves RENAME numbered TO mode;"
    "ALTER TABLE saves ADD played INTEGER DEFAULT 0;" /* Highest for the game that its player played last. */
    "ALTER TABLE games ADD contest INTEGER;"
    "CREATE TABLE contests ("
    "  id INTEGER PRIMARY KEY,"
    "  name TEXT NOT NULL UNIQUE COLLATE NOCASE,"
    "  starts INTEGER NOT NULL,"
    "  ends INTEGER NOT NULL,"
    "  tries INTEGER NOT NULL,"
    "  seed BLOB," /* NULL if everyone has their own dungeon. */
    "  invited INTEGER NOT NULL,"
    "  weekly INTEGER NOT NULL,"
    "  state INTEGER NOT NULL DEFAULT 0,"
    "  cancelled INTEGER NOT NULL DEFAULT 0,"
    "  entrant_count INTEGER NOT NULL DEFAULT 0,"
    "  leader INTEGER NOT NULL DEFAULT 0);" /* The player who was last announced as leading. */
    "CREATE INDEX contests_unfinished ON contests (ends) WHERE " IS_UNFINISHED ";"
    "CREATE INDEX contests_by_end ON contests (ends);"
    "CREATE TABLE invitations ("
    "  player INTEGER REFERENCES players ON DELETE CASCADE, contest INTEGER REFERENCES contests ON DELETE CASCADE,"
    "  PRIMARY KEY (player, contest)) WITHOUT ROWID;"
    /* These two outlast a deleted player. `gold` and `game` are of the best game, and are derived from `games`. */
    "CREATE TABLE entrants ("
    "  contest INTEGER, player INTEGER, tries INTEGER NOT NULL,"
    "  gold INTEGER NOT NULL DEFAULT -1, game INTEGER NOT NULL DEFAULT 0,"
    "  PRIMARY KEY (contest, player)) WITHOUT ROWID;"
    "CREATE INDEX entrants_by_rank ON entrants (contest, gold DESC, game);"
    "CREATE TABLE contest_games ("
    "  contest INTEGER, game INTEGER, player INTEGER NOT NULL, PRIMARY KEY (contest, game)) WITHOUT ROWID;"
    "CREATE INDEX contest_games_by_player ON contest_games (contest, player);",

    /* The xlogfile begins a new edition when lines that sites may have read are lost. See reports/xlog.h. */
    "CREATE TABLE xlog_edition (tag INTEGER NOT NULL, common_size INTEGER);"
    "INSERT INTO xlog_edition VALUES (random(), NULL);"

    /* A snapshot with a wrong byte could still load, as another game. NULL for one from before this step. */
    "ALTER TABLE snapshots ADD checksum INTEGER;",

    /* See scores/news.h and scores/outbox.h. A game is named by its save, which it keeps when it ends. 0 is none. */
    "CREATE TABLE news ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  time INTEGER NOT NULL,"
    "  kind INTEGER NOT NULL,"
    "  player INTEGER NOT NULL,"
    "  save INTEGER NOT NULL,"
    "  contest INTEGER NOT NULL,"
    "  number INTEGER NOT NULL," /* A place in the top ten, a milestone, or a leader's gold. */
    "  UNIQUE (save, contest, kind, number));"
    /* One row, while there is a webhook: the last item that was taken, and its body until that has been posted. */
    "CREATE TABLE outbox (item INTEGER NOT NULL, body TEXT, not_before INTEGER NOT NULL);",

    /* For a contest's game: every game from this number up to it is of the same contest. A list can skip them all. */
    "ALTER TABLE games ADD run_start INTEGER;",

    /* Bots: see scores/bots.h. `bot_declared` follows the player's role, and outlasts a deleted player. */
    "ALTER TABLE saves ADD bot_played INTEGER DEFAULT 0;"
    "ALTER TABLE games ADD bot_played INTEGER DEFAULT 0;"
    "ALTER TABLE games ADD bot_declared INTEGER DEFAULT 0;"
    /* As counts_by_player, for the games on the bots' board. */
    "CREATE TABLE counts_by_bot ("
    "  player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,"
    "  games INTEGER NOT NULL, wins INTEGER NOT NULL, gold INTEGER NOT NULL, turns INTEGER NOT NULL);",
};
