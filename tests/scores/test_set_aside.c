/* What is set aside must outlast a power cut, since the journal then forgets it. */
#include "scores/set_aside.h"
#include "tests/support/unit.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Takes the place of the C library's. */
int fsync(int fd)
{
    struct stat file;
    uintmax_t inode;

    assert_int_equal(fstat(fd, &file), 0);
    inode = file.st_ino;
    check_expected(inode);
    return 0;
}

static void expect_sync_of(const char *path)
{
    struct stat file;

    assert_int_equal(stat(path, &file), 0);
    expect_value(fsync, inode, file.st_ino);
}

TEST(test_the_file_and_its_name_are_synced)
{
    char folder[] = "/tmp/set-aside-XXXXXX", path[sizeof folder + sizeof "/file"];
    struct note note = {NOTE_INPUTS, .id = 1, .bytes = (const uint8_t *)"keys", .size = 4};
    struct set_aside *aside;

    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/file", folder);
    aside = set_aside_open(path);
    assert_true(set_aside_add(aside, &note));
    expect_sync_of(path);
    expect_sync_of(folder);
    assert_true(set_aside_sync(aside));
    assert_true(set_aside_sync(aside)); /* With nothing new, it syncs nothing. */
    set_aside_close(aside);
    unlink(path);
    rmdir(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_the_file_and_its_name_are_synced)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
