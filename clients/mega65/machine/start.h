/* What start.s offers, besides the way in. */
#ifndef CLIENTS_MEGA65_MACHINE_START_H
#define CLIENTS_MEGA65_MACHINE_START_H

/* The way back to BASIC, whose memory and screen the client has taken. Does not return. */
void reset_machine(void);

#endif
