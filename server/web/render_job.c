#include "server/web/render_job.h"

#include "scores/recordings.h"
#include "server/web/api.h"
#include "server/web/pages/layout.h"
#include "server/web/router.h"
#include <string.h>

static struct response respond_to(const char *path, enum http_status status)
{
    bool is_api = router_is_api(path);
    struct response response = response_new(status, is_api ? TYPE_JSON : TYPE_HTML);

    if (is_api)
        response.headers = "Access-Control-Allow-Origin: *\r\n";
    return response;
}

struct response render_error(const struct club *club, const char *path, struct fault fault)
{
    struct response response = respond_to(path, fault.status);

    if (strcmp(response.type, TYPE_JSON) == 0)
        api_error(response.body, fault);
    else
        layout_error(response.body, club, fault);
    return response;
}

void render_job_run(struct render_job *render, struct database *database)
{
    const struct resource *resource = render->query.resource;

    render->response = respond_to(resource->pattern, HTTP_STATUS_OK);
    resource->render(render, database);
    if (render->fault.status) {
        response_free(&render->response);
        render->response = render_error(&render->club, resource->pattern, render->fault);
    }
}

void render_job_fail(struct render_job *render)
{
    response_free(&render->response);
    render->response = render_error(&render->club, render->query.resource->pattern, FAULT_UNREADABLE);
    render->lacks_recap = false;
}

bool render_job_outcome(struct render_job *render, struct database *database, struct outcome *outcome)
{
    if (!recordings_outcome(database, render->query.number, outcome))
        return false;
    if (render->replayed.game) {
        outcome->history = render->replayed.history;
        outcome->recap = render->replayed.recap;
    }
    render->lacks_recap = !outcome->recap.is_known;
    return true;
}
