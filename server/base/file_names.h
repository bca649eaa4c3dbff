/* The files of the data folder, which docs/storage.md describes. */
#ifndef SERVER_BASE_FILE_NAMES_H
#define SERVER_BASE_FILE_NAMES_H

#define DATABASE_FILE "rogue.db"
#define LOG_FILE "rogue.db-wal"
#define LOG_INDEX_FILE "rogue.db-shm"
#define JOURNAL_FILE "journal"
#define SET_ASIDE_FILE "set-aside"
#define RESERVE_FILE "reserve"
#define CERTIFICATE_FILE "tls.pem"
#define ISSUED_KEYS_FILE "issued-keys"
#define CONTROL_SOCKET "control"

#endif
