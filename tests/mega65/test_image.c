/* Building settings into the files that the build made. */
#include "protocol/mega65/image.h"
#include "protocol/mega65/settings.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { DISK_SIZE = 819200, DIRECTORY = (39 * 40 + 3) * 256 };

static size_t load(const char *name, uint8_t image[static DISK_SIZE])
{
    const char *build = getenv("ROGUED_BUILD");
    char path[4096];

    snprintf(path, sizeof path, "%s/mega65/%s", build ? build : "build", name);

    FILE *file = fopen(path, "rb");

    assert_non_null(file);

    size_t size = fread(image, 1, DISK_SIZE, file);

    fclose(file);
    return size;
}

/* Follows the file's chain of sectors, as a drive would. */
static void assert_disk_holds(const uint8_t *disk, int entry, const char *name, const uint8_t *program, size_t size)
{
    const uint8_t *link = disk + DIRECTORY + 32 * entry + 3;
    size_t at = 0;

    assert_memory_equal(link + 2, name, strlen(name));
    for (size_t length; link[0] != 0; at += length) {
        link = disk + ((link[0] - 1) * 40 + link[1]) * 256;
        length = link[0] != 0 ? 254 : link[1] - 1;
        assert_memory_equal(link + 2, program + at, length);
    }
    assert_int_equal(at, size);
}

static void the_program_and_the_disk_get_the_same_settings(void **state)
{
    uint8_t program[DISK_SIZE], disk[DISK_SIZE];
    size_t size = load("rogue.prg", program);
    const struct mega65_settings *settings = (const void *)(program + MEGA65_SETTINGS_OFFSET);

    (void)state;
    assert_in_range(size, 1, 0xf700 - 0x2001); /* BASIC 65 loads no more. */
    assert_null(mega65_patch_image(program, size, "a-longer-name.example", 65535, "k7mq-2xfd-9wha"));
    assert_string_equal(settings->play_key, "k7mq-2xfd-9wha");

    /* Nothing of a private copy is left in one that is made from it. */
    assert_null(mega65_patch_image(program, size, "rogue.test", 23, NULL));
    assert_string_equal(settings->host, "rogue.test");
    assert_string_equal(settings->port, "23");
    assert_null(mega65_patch_image(disk, load("rogue.d81", disk), "rogue.test", 23, NULL));
    assert_disk_holds(disk, 0, "ROGUE", program, size);
    assert_disk_holds(disk, 1, "AUTOBOOT.C65", program, size);
}

static void a_mistake_is_named_and_changes_nothing(void **state)
{
    uint8_t image[DISK_SIZE], before[DISK_SIZE];
    size_t size = load("rogue.prg", image);
    char long_name[MEGA65_HOST_MAX + 2] = {0};

    (void)state;
    memset(long_name, 'a', MEGA65_HOST_MAX + 1);
    assert_non_null(strstr(mega65_patch_image(image, size, long_name, 1, NULL), "longer"));
    assert_non_null(strstr(mega65_patch_image(image, size, "", 1, NULL), "host name"));
    assert_non_null(strstr(mega65_patch_image(image, size, "::1", 1, NULL), "IPv4"));
    assert_non_null(strstr(mega65_patch_image(image, size, "a", 65536, NULL), "port"));
    assert_non_null(strstr(mega65_patch_image(image, size, "a", 1, long_name), "play key"));
    assert_non_null(strstr(mega65_patch_image(image, 100, "a", 1, NULL), "rogue.prg"));
    assert_non_null(strstr(mega65_patch_image(image + 1, size - 1, "a", 1, NULL), "rogue.prg"));
    assert_memory_equal(image, before, load("rogue.prg", before));
    assert_null(mega65_patch_image(image, size, long_name + 1, 1, NULL));

    memset(image, 0x82, DISK_SIZE); /* Every file starts off the disk. */
    assert_non_null(strstr(mega65_patch_image(image, DISK_SIZE, "a", 1, NULL), "rogue.d81"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_program_and_the_disk_get_the_same_settings),
        cmocka_unit_test(a_mistake_is_named_and_changes_nothing),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
