#include "tests/bench/keyload/players.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <errno.h>
#include <linux/tcp.h>
#include <openssl/err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

void set_timer(struct load *l, struct player *p, nanos when)
{
    int slot = p->heap_slot;

    for (;;) {
        int next = 2 * slot + 1;
        if (next + 1 < l->opened && l->heap[next + 1]->timer < l->heap[next]->timer)
            next++;
        if (slot > 0 && l->heap[(slot - 1) / 2]->timer > when)
            next = (slot - 1) / 2;
        else if (next >= l->opened || l->heap[next]->timer >= when)
            break;
        l->heap[slot] = l->heap[next];
        l->heap[slot]->heap_slot = slot;
        slot = next;
    }
    l->heap[slot] = p;
    p->heap_slot = slot;
    p->timer = when;
}

/* The player has nothing more to do in this phase.  Active players have a timer. */
static void park(struct load *l, struct player *p, enum player_state state)
{
    if (p->timer != NEVER)
        l->active--;
    p->state = state;
    set_timer(l, p, NEVER);
}

static void hang_up(struct load *l, struct player *p)
{
    if (p->state == LOGGING_IN)
        l->failed++;
    else if (p->state != RETIRED)
        l->count.dropped++;
    SSL_free(p->tls);
    p->tls = NULL;
    close(p->fd);
    p->fd = -1;
    park(l, p, RETIRED);
}

void transmit(const struct player *p, const void *bytes, size_t n)
{
    if (p->tls)
        SSL_write(p->tls, bytes, (int)n);
    else
        (void)send(p->fd, bytes, n, 0);
}

/* As recv().  It takes one TLS record, so that the socket stays readable while there are more. */
static ssize_t receive(const struct player *p, void *bytes, size_t size)
{
    if (!p->tls)
        return recv(p->fd, bytes, size, 0);
    ERR_clear_error();
    int n = SSL_read(p->tls, bytes, (int)size);
    if (n > 0)
        return n;
    errno = SSL_get_error(p->tls, n) == SSL_ERROR_WANT_READ ? EAGAIN : ECONNRESET;
    return -1;
}

/* Sends the hello; receive() does the rest of the handshake.  The certificate is not checked. */
static void begin_tls(const struct load *l, struct player *p)
{
    p->tls = SSL_new(l->tls);
    if (!p->tls || !SSL_set_fd(p->tls, p->fd))
        die("SSL_new");
    SSL_connect(p->tls);
}

void open_player(struct load *l)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)l->opt.port),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    int index = l->opened++, on = 1;
    struct player *p = &l->player[index];

    *p = (struct player){.index = index, .heap_slot = index, .state = LOGGING_IN};
    screen_init(&p->screen);
    p->fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (p->fd < 0)
        die("socket");
    setsockopt(p->fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    p->sent_at = now();
    l->active++;
    set_timer(l, p, p->sent_at + LOGIN_TIMEOUT);
    if (connect(p->fd, (struct sockaddr *)&address, sizeof address) != 0 && errno != EINPROGRESS) {
        hang_up(l, p);
        return;
    }
    if (epoll_ctl(l->epoll, EPOLL_CTL_ADD, p->fd, &(struct epoll_event){EPOLLIN, {.ptr = p}}) != 0)
        die("epoll_ctl");
    if (l->opt.tls)
        begin_tls(l, p);
}

/* Sends script text: %d is the player's index, \r is Enter, \e is Escape. */
static void send_script_text(const struct player *p, const char *text)
{
    char out[MAX_TEXT];
    size_t n = 0;

    while (*text && n < sizeof out - 16) {
        if (strncmp(text, "%d", 2) == 0) {
            n += (size_t)sprintf(out + n, "%d", p->index);
        } else if (strncmp(text, "\\r", 2) == 0) {
            out[n++] = '\r';
            out[n++] = '\0'; /* RFC 854: a bare CR is CR NUL */
        } else if (strncmp(text, "\\e", 2) == 0) {
            out[n++] = '\033';
        } else {
            out[n++] = *text++;
            continue;
        }
        text += 2;
    }
    transmit(p, out, n);
}

static void advance_login(struct load *l, struct player *p)
{
    if (p->step < l->opt.steps) {
        if (!p->thinking && screen_shows(&p->screen, l->opt.script[p->step].expect)) {
            p->thinking = true;
            set_timer(l, p, now() + l->opt.think);
        }
    } else if (screen_shows(&p->screen, "Hp:") && cursor_on_hero(&p->screen)) {
        samples_add(&l->count.latency, p->last_byte_at - p->sent_at - l->opt.steps * l->opt.think);
        l->ready++;
        p->goal = GOAL_UNKNOWN;
        park(l, p, IDLE);
    }
}

/* Fights what is adjacent, else mostly keeps its heading; never walks into a wall. */
static char choose_step(struct player *p)
{
    static const struct {
        char key;
        int dy, dx;
    } ways[4] = {{'h', 0, -1}, {'k', -1, 0}, {'l', 0, 1}, {'j', 1, 0}};
    const struct screen *s = &p->screen;
    int first = lrand48() % 4 ? p->heading : (int)(lrand48() % 4), chosen = -1;

    p->goal = GOAL_UNKNOWN;
    for (int i = 0; i < 4; i++) {
        int way = (first + i) % 4, y = s->y + ways[way].dy;
        char there = y > 0 && y < ROWS - 1 ? screen_at(s, y, s->x + ways[way].dx) : ' ';
        if (isupper((unsigned char)there))
            return ways[way].key;
        if (chosen < 0 && strchr(".#+%*!?:)]=/,", there))
            chosen = way;
    }
    if (chosen < 0)
        return ways[lrand48() % 4].key; /* blind or boxed in: may go unanswered */
    p->heading = chosen;
    p->goal = GOAL_HERO_AT;
    p->goal_y = s->y + ways[chosen].dy;
    p->goal_x = s->x + ways[chosen].dx;
    return ways[chosen].key;
}

static char choose_key(const struct workload *w, struct player *p)
{
    if (p->goal == GOAL_MARKER) {
        p->goal = GOAL_RESTORED;
        return ' ';
    }
    if (!cursor_on_hero(&p->screen)) { /* --More-- or some other prompt */
        p->goal = GOAL_UNKNOWN;
        return ' ';
    }
    if (!w->key)
        return choose_step(p);
    memcpy(p->map, p->screen.cell + 1, sizeof p->map);
    p->goal = GOAL_MARKER;
    p->goal_y = p->screen.y;
    p->goal_x = p->screen.x;
    return w->key;
}

/* True when the screen is in the final state the outstanding key must produce. */
static bool reply_is_exact(const struct workload *w, const struct player *p)
{
    const struct screen *s = &p->screen;
    bool hero_at_goal = cursor_on_hero(s) && s->y == p->goal_y && s->x == p->goal_x;

    switch (p->goal) {
    case GOAL_MARKER:
        return cursor_follows(s, w->marker) || (hero_at_goal && screen_shows(s, w->marker));
    case GOAL_RESTORED:
        return hero_at_goal && memcmp(p->map, s->cell + 1, sizeof p->map) == 0 && !screen_shows(s, w->marker);
    case GOAL_HERO_AT:
        return hero_at_goal || at_more_prompt(s);
    case GOAL_UNKNOWN:
        break;
    }
    return false;
}

static void press_key(struct load *l, struct player *p)
{
    char key = choose_key(&l->opt.workload, p);

    p->state = WAITING;
    p->last_byte_at = 0;
    p->sent_at = now();
    transmit(p, &key, 1);
    /* Jitter of +-50% keeps the players from falling into step. */
    p->next_key_at = p->sent_at + (nanos)((double)l->interval * (0.5 + drand48()));
    set_timer(l, p, p->sent_at + KEY_TIMEOUT);
}

static void schedule_key(struct load *l, struct player *p)
{
    nanos t = now();

    if (t >= l->phase_end || p->next_key_at >= l->phase_end) {
        park(l, p, IDLE);
    } else if (p->next_key_at <= t) {
        press_key(l, p);
    } else {
        p->state = IDLE;
        set_timer(l, p, p->next_key_at);
    }
}

static void finish_key(struct load *l, struct player *p)
{
    if (p->last_byte_at)
        samples_add(&l->count.latency, p->last_byte_at - p->sent_at);
    else
        l->count.unanswered++;
    if (!cursor_on_hero(&p->screen) && game_is_over(&p->screen)) {
        l->count.deaths++;
        park(l, p, RETIRED); /* stays connected, so the process tree holds still */
    } else {
        schedule_key(l, p);
    }
}

static void on_readable(struct load *l, struct player *p)
{
    uint8_t in[SSL3_RT_MAX_PLAIN_LENGTH];
    ssize_t n = receive(p, in, sizeof in);

    if (n < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    if (n <= 0) {
        hang_up(l, p);
        return;
    }
    p->last_byte_at = now();
    l->count.bytes += n;
    for (ssize_t i = 0; i < n; i++)
        if (telnet_feed(&p->telnet, in[i]))
            screen_feed(&p->screen, in[i]);
    if (p->telnet.reply_length) {
        transmit(p, p->telnet.reply, p->telnet.reply_length);
        p->telnet.reply_length = 0;
    }

    const struct screen *s = &p->screen;
    if (p->state == LOGGING_IN) {
        advance_login(l, p);
    } else if (p->state != WAITING) {
        l->count.late_bytes += n;
    } else if (reply_is_exact(&l->opt.workload, p)) {
        finish_key(l, p);
    } else {
        /* Only a walk may end by silence, and only on a screen that is at rest. */
        bool at_rest = !l->opt.workload.key && (cursor_on_hero(s) || at_more_prompt(s) || game_is_over(s));
        nanos give_up = p->sent_at + KEY_TIMEOUT, quiet = p->last_byte_at + SETTLE;
        set_timer(l, p, at_rest && quiet < give_up ? quiet : give_up);
    }
}

static void on_timer(struct load *l, struct player *p)
{
    if (p->state == LOGGING_IN && p->thinking) {
        p->thinking = false;
        send_script_text(p, l->opt.script[p->step++].send);
        set_timer(l, p, p->sent_at + LOGIN_TIMEOUT);
        if (p->step < l->opt.steps) /* the next EXPECT may be showing already */
            advance_login(l, p);
    } else if (p->state == LOGGING_IN) {
        hang_up(l, p);
    } else if (p->state == IDLE) {
        press_key(l, p);
    } else {
        if (p->timer == p->sent_at + KEY_TIMEOUT)
            p->last_byte_at = 0; /* whatever came, it was not a whole reply */
        else
            l->count.settled++;
        finish_key(l, p);
    }
}

bool poll_once(struct load *l)
{
    struct epoll_event event[256];
    const int capacity = sizeof event / sizeof *event;
    nanos start = now(), wait = l->heap[0]->timer > start ? l->heap[0]->timer - start : 0;
    struct timespec timeout = {.tv_nsec = wait < SETTLE ? wait : SETTLE};
    int n = epoll_pwait2(l->epoll, event, capacity, &timeout, NULL);

    if (n < 0 && errno != EINTR)
        die("epoll_pwait2");
    for (int i = 0; i < n; i++)
        on_readable(l, event[i].data.ptr);
    /* Timers run only once input is drained, so our backlog never looks like silence. */
    for (nanos t = now(); n < capacity && l->heap[0]->timer <= t;)
        on_timer(l, l->heap[0]);
    return n > 0;
}
