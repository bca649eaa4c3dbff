#include "server/pages/question.h"

#include "protocol/key.h"
#include "protocol/text.h"
#include "server/base/line_guard.h"
#include "server/pages/menu.h"
#include "server/pages/visit.h"
#include <sodium.h>
#include <string.h>

struct asking {
    const struct question *question;
    destination *back;
    struct line_guard guard;
    char typed[ANSWER_SIZE];
    char earlier[ANSWER_SIZE];
};

static void draw(struct session *session, struct view *view)
{
    const struct asking *asking = session->page_data;
    const struct question *question = asking->question;
    char explanation[ENTRY_TEXT_SIZE] = "";
    size_t length = strlen(asking->typed), shown = MIN(length, sizeof view->typed - 1);

    if (question->explain)
        question->explain(session, explanation);
    menu_title(view, question->title);
    entries_add(&view->entries, ENTRY_PLAIN, question->explain ? explanation : question->explanation);
    view->prompt = question->kind;
    text_copy(view->message, sizeof view->message, question->prompt);
    if (question->kind == PROMPT_TEXT)
        text_copy(view->typed, sizeof view->typed, asking->typed + length - shown);
    if (question->kind == PROMPT_CHOICE) {
        entries_add(&view->entries, ENTRY_PLAIN, "");
        entries_add(&view->entries, 'n', "No");
        entries_add(&view->entries, 'y', "Yes");
    }
}

static void deliver(struct session *session, struct asking *asking)
{
    struct asking given = *asking; /* The page's own copy goes when the page does. */
    char objection[OBJECTION_SIZE];

    sodium_memzero(asking->typed, sizeof asking->typed);
    if (line_guard_objects(&given.guard, given.typed, objection))
        session_notice(session, "%s", objection);
    else
        given.question->take(session, &(struct answer){given.typed, given.earlier, given.back});
    sodium_memzero(&given, sizeof given);
}

static void edit(struct session *session, struct asking *asking, int key)
{
    char objection[OBJECTION_SIZE];

    text_edit(asking->typed, sizeof asking->typed, line_guard_take(&asking->guard, asking->typed, key));
    if (line_guard_objects(&asking->guard, asking->typed, objection) && !session_is_in_line_mode(session))
        session_notice(session, "%s", objection);
    if (asking->question->on_edit)
        asking->question->on_edit(session, asking->typed);
}

static void take_key(struct session *session, int key)
{
    struct asking *asking = session->page_data;
    bool choice = asking->question->kind == PROMPT_CHOICE;

    if (key == ESCAPE || key == CONTROL('C') ||
        (choice ? menu_letter(key) == 'n' : key == KEY_ENTER && !asking->typed[0]))
        asking->back(session);
    else if (choice ? menu_letter(key) == 'y' : key == KEY_ENTER)
        deliver(session, asking);
    else if (!choice)
        edit(session, asking, key == KEY_WEST ? '\b' : key);
}

static struct page_status status(const struct session *session)
{
    const struct asking *asking = session->page_data;

    return (struct page_status){.skips_non_ascii = asking->question->checks_password,
                                .most_typed = VIEW_TYPED_SIZE - 1};
}

void question_follow(struct session *session, const struct question *next, const struct answer *earlier)
{
    static const struct page page = {.draw = draw, .key = take_key, .status = status},
                             plain_page = {.draw = draw, .key = take_key, .status = status, .plain = true};
    struct asking *asking =
        session_go(session, session->page && session->page->plain ? &plain_page : &page, sizeof *asking);

    asking->question = next;
    asking->guard.most = ANSWER_SIZE - 1;
    asking->back = earlier->back;
    text_copy(asking->earlier, sizeof asking->earlier, earlier->text);
}

void question_ask(struct session *session, const struct question *question, destination *back)
{
    question_follow(session, question, &(struct answer){"", "", back});
}
