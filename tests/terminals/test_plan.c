/* The keys that a typed line comes to, in scenes that no first level has. */
#include "protocol/key.h"
#include "server/lines/verbs.h"
#include "tests/support/unit.h"

struct scene {
    struct view view;
    struct known_map map;
    struct plan plan;
    struct transcript out;
};

static void type(struct scene *scene, const char *line, char monster, struct point at)
{
    *scene = (struct scene){0};
    view_clear(&scene->view);
    scene->view.hero = (struct point){5, 5};
    screen_put(&scene->view.screen, at, (struct cell){monster, ROLE_MONSTER});
    entries_add(&scene->view.entries, 'a', "A dagger");
    entries_add(&scene->view.entries, 'b', "3 darts");
    known_map_update(&scene->map, &scene->view);
    verbs_run(line, (struct verb_call){.map = &scene->map, .plan = &scene->plan, .out = &scene->out});
}

static int ask(struct scene *scene, enum prompt prompt)
{
    scene->view.wait = prompt == PROMPT_NONE ? WAIT_COMMAND : WAIT_ANSWER;
    scene->view.prompt = prompt;
    return plan_next(&scene->plan, &scene->view, &scene->map, &scene->out);
}

TEST(a_monster_of_two_words_is_aimed_at)
{
    struct scene scene;

    type(&scene, "throw a dart at the ice monster", 'I', (struct point){5, 9});
    assert_int_equal(ask(&scene, PROMPT_NONE), 't');
    assert_int_equal(ask(&scene, PROMPT_DIRECTION), 'l');
    assert_int_equal(ask(&scene, PROMPT_CHOICE), 'b');
}

TEST(one_that_is_out_of_line_is_told_of_once_and_the_item_is_kept_in_mind)
{
    struct scene scene;

    type(&scene, "throw dart at black unicorn", 'U', (struct point){6, 9});
    assert_int_equal(ask(&scene, PROMPT_NONE), 't');
    assert_int_equal(ask(&scene, PROMPT_DIRECTION), NO_KEY);
    assert_string_equal(scene.out.text, "The black unicorn is not in a straight line from you.\n");
    plan_answer(&scene.plan, "north");
    assert_int_equal(ask(&scene, PROMPT_DIRECTION), 'k');
    assert_int_equal(ask(&scene, PROMPT_CHOICE), 'b');
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_monster_of_two_words_is_aimed_at),
        cmocka_unit_test(one_that_is_out_of_line_is_told_of_once_and_the_item_is_kept_in_mind),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
