/* Lets SQLite fill a file that is already open and may have no name, with no journal, no lock and no sync. */
#ifndef SCORES_DESCRIPTOR_VFS_H
#define SCORES_DESCRIPTOR_VFS_H

#include <sqlite3.h>

struct descriptor_vfs {
    sqlite3_vfs vfs;
    int descriptor;
    int fault; /* The errno of a write that failed. */
};

/* Returns SQLite's status. Close `connection` either way, and then call descriptor_vfs_close(). */
int descriptor_vfs_open(struct descriptor_vfs *vfs, int descriptor, sqlite3 **connection);
void descriptor_vfs_close(struct descriptor_vfs *vfs);

#endif
