#include "server/database/damage.h"

#include "server/base/log.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

bool damage_report(struct set_aside *aside, const char *format, ...)
{
    char text[SET_ASIDE_REPORT_SIZE];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (!set_aside_report(aside, text, time(NULL)))
        return false;
    log_line("damage: %s; see roguectl check", text);
    return true;
}

bool damage_report_job(struct set_aside *aside, const struct job *job, const char *error)
{
    if (!job->purpose)
        return damage_report(aside, "a request failed (%s)", error);
    return damage_report(aside, "cannot %s %" PRId64 " (%s)", job->purpose, job->subject, error);
}
