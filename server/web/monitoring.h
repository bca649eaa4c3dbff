/* For the operator's tools: a health check, and metrics for Prometheus. */
#ifndef SERVER_WEB_MONITORING_H
#define SERVER_WEB_MONITORING_H

struct exchange;
struct query;

void monitoring_serve_health(struct exchange *exchange, const struct query *query);

/* Any request to the metrics listener. */
void monitoring_serve(struct exchange *exchange);

#endif
