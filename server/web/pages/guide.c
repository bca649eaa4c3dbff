#include "server/web/pages/guide.h"

#include "server/web/assets.h"
#include "server/web/pages/layout.h"
#include <event2/buffer.h>

void guide_render(struct render_job *render, struct database *database)
{
    static const struct preview preview = {"How to play", "Learn Rogue in five minutes, with pictures."};
    const struct asset *guide = assets_find("guide.html");
    struct evbuffer *out = render->response.body;

    (void)database;
    layout_open_with_preview(out, &render->club, SECTION_GUIDE, preview.title, &preview);
    evbuffer_add(out, guide->bytes, guide->size);
    layout_close(out, &render->club);
}
