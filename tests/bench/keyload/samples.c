#include "tests/bench/keyload/samples.h"

#include <stdio.h>
#include <stdlib.h>

void samples_add(struct samples *s, nanos value)
{
    if (s->count == s->capacity) {
        s->capacity = s->capacity ? 2 * s->capacity : 4096;
        s->value = resize(s->value, s->capacity, sizeof *s->value);
    }
    s->value[s->count++] = value;
}

static int compare_nanos(const void *a, const void *b)
{
    nanos x = *(const nanos *)a, y = *(const nanos *)b;

    return (x > y) - (x < y);
}

void samples_print(struct samples *s, const char *name, double unit)
{
    if (!s->count) {
        printf("\"%s\":null", name);
        return;
    }
    qsort(s->value, s->count, sizeof *s->value, compare_nanos);
    double sum = 0;
    for (size_t i = 0; i < s->count; i++)
        sum += (double)s->value[i];
    nanos p50 = s->value[s->count / 2], p90 = s->value[s->count * 90 / 100], p99 = s->value[s->count * 99 / 100];

    printf("\"%s\":{\"p50\":%.2f,\"p90\":%.2f,\"p99\":%.2f,\"max\":%.2f,\"mean\":%.2f}", name, p50 / unit, p90 / unit,
           p99 / unit, s->value[s->count - 1] / unit, sum / (double)s->count / unit);
}
