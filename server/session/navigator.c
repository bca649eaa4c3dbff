#include "server/session/navigator.h"

#include "server/base/memory.h"
#include "server/lines/nearest.h"
#include "server/session/session.h"

/* A confused hero goes the right way 3 times in 10, and so this often in a row 1 time in 100. */
enum { STEPS_TO_REGAIN_TRUST = 4 };

void navigator_enable(struct session *session)
{
    if (!session->navigator)
        session->navigator = allocate(sizeof *session->navigator);
}

static void begin_level(struct session *session, int depth)
{
    struct navigator *navigator = session->navigator;

    navigator->depth = depth;
    navigator->level++;
    navigator->expects_step = false;
    input_drop_waiting(session, INPUT_WALK);
}

void navigator_note_new_game(struct session *session)
{
    if (!session->navigator)
        return;
    *session->navigator = (struct navigator){.level = session->navigator->level};
    begin_level(session, 0);
}

void navigator_note_command(struct session *session, int key)
{
    struct navigator *navigator = session->navigator;
    const struct direction *way = direction_of_key(key);

    if (!navigator || !way)
        return;
    navigator->expects_step = known_map_plain_steps(&navigator->map, navigator->map.hero) & 1U << (way - directions);
    navigator->expected = point_add(navigator->map.hero, way->step);
}

static void judge_step(struct navigator *navigator, struct point hero)
{
    navigator->expects_step = false;
    if (point_equal(hero, navigator->expected))
        navigator->steps_until_trusted = MAX(navigator->steps_until_trusted - 1, 0);
    else
        navigator->steps_until_trusted = STEPS_TO_REGAIN_TRUST;
}

void navigator_note_frame(struct session *session, const struct view *view, unsigned events)
{
    struct navigator *navigator = session->navigator;

    if (!navigator)
        return;
    if (view->status.depth != navigator->depth)
        begin_level(session, view->status.depth);
    known_map_follow(&navigator->map, view, events);
    if (events & EVENT_MESSAGE && view->message[0])
        navigator->walk.walk.had_message = true;
    if (navigator->expects_step && view->wait == WAIT_COMMAND)
        judge_step(navigator, view->hero);
}

bool navigator_is_walking(const struct session *session)
{
    return session->navigator && session->navigator->walk.kind != AUTO_NONE;
}

void navigator_stop(struct session *session)
{
    if (session->navigator)
        session->navigator->walk.kind = AUTO_NONE;
}

int navigator_walk_on(struct session *session, const struct view *view)
{
    struct navigator *navigator = session->navigator;
    struct transcript reason;
    int key = NO_KEY;

    if (session_page_status(session).mid_command) /* A count would make many steps of the first. */
        return ESCAPE | KEY_CHOSEN;
    transcript_clear(&reason);
    if (view->wait == WAIT_COMMAND)
        key = auto_move_next(&navigator->walk, &view->status, &navigator->map, &reason);
    if (key != NO_KEY)
        return key | KEY_CHOSEN;
    navigator_stop(session);
    if (reason.length > 0)
        session_flash(session, "%s", reason.text);
    return NO_KEY;
}

/* The map is behind if the navigator is new. Only a game waits for a command. */
static bool get_ready(struct session *session, const struct view *view)
{
    if (view->wait != WAIT_COMMAND || !known_map_can_learn(view))
        return false;
    navigator_enable(session);
    if (session->navigator->map.depth != view->status.depth)
        navigator_note_frame(session, view, 0);
    session_end_flash(session);
    return true;
}

static int start(struct session *session, const struct view *view, struct auto_move walk)
{
    session->navigator->walk = walk;
    session->navigator->walk.on_screen = true;
    return navigator_walk_on(session, view);
}

/* Even into the dark, onto a trap or at a monster, as a key would be; but not round a corner. */
static const struct direction *single_step(const struct known_map *map, struct point place)
{
    const struct direction *way = direction_of_step((struct point){place.y - map->hero.y, place.x - map->hero.x});

    if (known_map_distance(map->hero, place) != 1)
        return NULL;
    return !known_map_is_passable(map, place) || known_map_can_step(map, map->hero, way->step) ? way : NULL;
}

int navigator_walk_to(struct session *session, const struct view *view, struct point place)
{
    const struct direction *way;

    if (!get_ready(session, view))
        return NO_KEY;
    way = single_step(&session->navigator->map, place);
    if (way)
        return start(session, view, (struct auto_move){.kind = AUTO_STEPS, .most_turns = 1, .way = way});
    return start(session, view, auto_move_travel((struct goal){GOAL_POINT, place}, 0));
}

int navigator_explore(struct session *session, const struct view *view)
{
    if (!get_ready(session, view))
        return NO_KEY;
    return start(session, view, auto_move_travel((struct goal){.kind = GOAL_UNEXPLORED}, 0));
}

int navigator_walk_to_stairs(struct session *session, const struct view *view)
{
    struct goal goal = {.kind = GOAL_POINT};

    if (!get_ready(session, view))
        return NO_KEY;
    if (nearest_feature(&session->navigator->map, "stairs", &goal.point))
        return start(session, view, auto_move_travel(goal, 0));
    session_flash(session, "You know of no stairs on this level.");
    return NO_KEY;
}
