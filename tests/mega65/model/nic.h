/*
 * The 45E100, as the hardware behaves or as Xemu does. A mistake that the hardware would punish in silence ends the
 * model with a message. Each frame that is sent is printed.
 */
#ifndef TESTS_MEGA65_MODEL_NIC_H
#define TESTS_MEGA65_MODEL_NIC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct machine;

enum { NIC_BUFFER_SIZE = 2048, NIC_RING_MAX = 31, NIC_MAC_SIZE = 6 };

enum nic_kind {
    NIC_HARDWARE,
    NIC_NEXYS, /* The hardware, with room for three frames. */
    NIC_XEMU,
};

struct nic {
    enum nic_kind kind;
    uint8_t mac[NIC_MAC_SIZE];
    uint8_t control, receiver, options;
    bool is_unplugged;
    uint16_t send_length, phy_value;
    uint64_t reset_at, link_up_at, sent_at, advanced_at; /* In cycles. */
    uint8_t received[NIC_BUFFER_SIZE], to_send[NIC_BUFFER_SIZE];
    uint8_t ring[NIC_RING_MAX][NIC_BUFFER_SIZE];
    int first, waiting;
};

void nic_start(struct nic *nic, enum nic_kind kind);

/* Of the registers from $D6E0 to $D6EE. */
uint8_t nic_read(struct machine *machine, uint16_t address);
void nic_write(struct machine *machine, uint16_t address, uint8_t value);

/* A frame arrives on the wire. */
void nic_deliver(struct machine *machine, const uint8_t *frame, size_t length);

#endif
