/* How large the machine is, as seen from inside a container too. */
#ifndef SERVER_BASE_MACHINE_H
#define SERVER_BASE_MACHINE_H

#include <stdint.h>

/* All that the kernel has, and not only those that this process may use: the load average counts the work of all. */
int machine_cores(void);
/* In bytes: the machine's, or less if a control group says so. */
int64_t machine_memory(void);

#endif
