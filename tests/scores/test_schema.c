/* No step is run for a version of the schema that this release does not have. */
#include "scores/schema.h"
#include "tests/support/database.h"

TEST(test_a_later_version_cannot_be_built)
{
    struct database *database = database_connect(":memory:", DATABASE_DRAFT);

    database_migrate(database, SCHEMA_VERSION + 1);
    assert_string_equal(database_error(database), "a newer rogued has written it");
    database_forget_failure(database);
    assert_int_equal(database_version(database), 0);
    database_close(database);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_a_later_version_cannot_be_built)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
