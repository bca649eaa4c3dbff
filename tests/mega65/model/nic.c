#include "tests/mega65/model/nic.h"

#include "protocol/common.h"
#include "tests/mega65/model/machine.h"
#include <string.h>

enum { CONTROL = 0xd6e0, RECEIVER, LENGTH_LOW, LENGTH_HIGH, COMMAND, OPTIONS, PHY_REQUEST, PHY_LOW, PHY_HIGH, MAC };
enum { PHY_ADDRESS = 1, PHY_STATUS = 1, STATUS_NO_LINK = 0x7809, STATUS_LINK = 0x782d };
enum { PHY_RUNS = 0x01, RUNNING = 0x03, SENDER_IDLE = 0x80 };
enum { ADVANCE = 0x02, DEBUG_STREAMS = 0x0c, FRAME_WAITING = 0x20 };
enum { FILTER = 0x01, SKIP_CRC = 0x02, SEND_PHASE = 0x0c, BROADCASTS = 0x10, MULTICASTS = 0x20, USUAL_OPTIONS = 0x35 };
enum { FLAG_MULTICAST = 0x10, FLAG_BROADCAST = 0x20, FLAG_OURS = 0x40 };
enum { HEADER_SIZE = 2, SHORTEST_FRAME = 60, CRC_SIZE = 4, STALE_CYCLES = 10, CYCLES_PER_BYTE = 4 };

static bool is_hardware(const struct nic *nic)
{
    return nic->kind != NIC_XEMU;
}

void nic_start(struct nic *nic, enum nic_kind kind)
{
    *nic = (struct nic){.kind = kind, .mac = {0x02, 0x65, 0, 0, 0, 1}, .control = RUNNING, .options = USUAL_OPTIONS};
}

static bool is_sending(const struct machine *machine)
{
    const struct nic *nic = &machine->nic;
    int duration = is_hardware(nic) ? MAX(nic->send_length, SHORTEST_FRAME) * CYCLES_PER_BYTE : CYCLES_PER_SECOND / 100;

    return nic->sent_at != 0 && machine->cycles < nic->sent_at + duration;
}

static bool link_is_up(const struct machine *machine)
{
    return machine->nic.control == RUNNING && !machine->nic.is_unplugged && machine->cycles >= machine->nic.link_up_at;
}

/* Where no PHY answers, the line stays high. */
static uint16_t ask_phy(const struct machine *machine, uint8_t request)
{
    if (!is_hardware(&machine->nic))
        return 0;
    if (request != (PHY_ADDRESS << 5 | PHY_STATUS))
        return 0xffff;
    return link_is_up(machine) ? STATUS_LINK : STATUS_NO_LINK;
}

uint8_t nic_read(struct machine *machine, uint16_t address)
{
    const struct nic *nic = &machine->nic;

    if (address >= MAC)
        return nic->mac[address - MAC];
    if (address == PHY_LOW || address == PHY_HIGH)
        return nic->phy_value >> (address == PHY_HIGH ? 8 : 0);
    if (address != CONTROL && address != RECEIVER)
        machine_fail(machine, "read of a 45E100 register that is not modelled");
    if (is_hardware(nic) && machine->cycles < (address == CONTROL ? nic->sent_at : nic->advanced_at) + STALE_CYCLES)
        machine_fail(machine, "the 45E100's status was read while stale");
    /* Both show bits that must not be written back. */
    if (address == CONTROL)
        return (is_sending(machine) ? 0 : SENDER_IDLE) | (is_hardware(nic) ? PHY_RUNS : RUNNING);
    return (nic->waiting > 0 ? FRAME_WAITING : 0) | 0x06;
}

static void write_control(struct machine *machine, uint8_t value)
{
    struct nic *nic = &machine->nic;

    if ((nic->control & PHY_RUNS) && !(value & PHY_RUNS))
        nic->reset_at = machine->cycles;
    if (!(nic->control & PHY_RUNS) && (value & PHY_RUNS) && is_hardware(nic)) {
        if (machine->cycles - nic->reset_at < CYCLES_PER_SECOND / 10)
            machine_fail(machine, "the PHY's reset was too short");
        nic->link_up_at = machine->cycles + 3ULL * CYCLES_PER_SECOND;
    }
    nic->control = value & RUNNING;
    if (nic->control != RUNNING && !is_hardware(nic))
        nic->options = USUAL_OPTIONS;
}

static void write_receiver(struct machine *machine, uint8_t value)
{
    struct nic *nic = &machine->nic;

    if (value & DEBUG_STREAMS)
        machine_fail(machine, "a debug stream was started");
    if ((value & ADVANCE) && !(nic->receiver & ADVANCE) && nic->waiting > 0) {
        memcpy(nic->received, nic->ring[nic->first], NIC_BUFFER_SIZE);
        nic->first = (nic->first + 1) % NIC_RING_MAX;
        nic->waiting--;
        nic->advanced_at = machine->cycles;
    }
    nic->receiver = value;
}

static void send(struct machine *machine)
{
    struct nic *nic = &machine->nic;
    uint8_t frame[NIC_BUFFER_SIZE] = {0};

    if (is_sending(machine))
        machine_fail(machine, "a frame was sent while the last was going out");
    if (is_hardware(nic) && ((nic->options & SEND_PHASE) == 0 || (nic->options & SKIP_CRC)))
        machine_fail(machine, "the 45E100's options do not work on every board");
    if (nic->send_length > NIC_BUFFER_SIZE || memcmp(nic->to_send + NIC_MAC_SIZE, nic->mac, NIC_MAC_SIZE) != 0)
        machine_fail(machine, "a frame is too long, or not from the controller's address");
    nic->sent_at = machine->cycles;
    memcpy(frame, nic->to_send, nic->send_length);
    if (link_is_up(machine))
        machine_print("sent", frame, is_hardware(nic) ? MAX(nic->send_length, SHORTEST_FRAME) : nic->send_length);
}

void nic_write(struct machine *machine, uint16_t address, uint8_t value)
{
    struct nic *nic = &machine->nic;

    if (address >= MAC)
        nic->mac[address - MAC] = value;
    else if (address == CONTROL)
        write_control(machine, value);
    else if (address == RECEIVER)
        write_receiver(machine, value);
    else if (address == LENGTH_LOW)
        nic->send_length = (nic->send_length & 0xff00) | value;
    else if (address == LENGTH_HIGH)
        nic->send_length = (nic->send_length & 0x00ff) | value << 8;
    else if (address == OPTIONS)
        nic->options = value;
    else if (address == PHY_REQUEST)
        nic->phy_value = ask_phy(machine, value);
    else if (address == COMMAND && value == 1)
        send(machine);
    else
        machine_fail(machine, "a write to the 45E100 that is not modelled");
}

/* The flags of the frame's header, or -1 if the hardware would drop it. */
static int filter(const struct nic *nic, const uint8_t *frame)
{
    if (memcmp(frame, "\xff\xff\xff\xff\xff\xff", NIC_MAC_SIZE) == 0)
        return nic->options & BROADCASTS ? FLAG_BROADCAST | FLAG_MULTICAST : -1;
    if (frame[0] & 1)
        return nic->options & MULTICASTS ? FLAG_MULTICAST : -1;
    if (memcmp(frame, nic->mac, NIC_MAC_SIZE) == 0)
        return FLAG_OURS;
    return nic->options & FILTER ? -1 : 0;
}

void nic_deliver(struct machine *machine, const uint8_t *frame, size_t length)
{
    static const int ring_sizes[] = {[NIC_HARDWARE] = NIC_RING_MAX, [NIC_NEXYS] = 3, [NIC_XEMU] = 30};
    struct nic *nic = &machine->nic;
    uint8_t *buffer = nic->ring[(nic->first + nic->waiting) % NIC_RING_MAX];
    size_t reported = is_hardware(nic) ? MAX(length, SHORTEST_FRAME) + CRC_SIZE : length;
    int flags = is_hardware(nic) ? filter(nic, frame) : 0;

    if (flags < 0 || !link_is_up(machine) || nic->waiting == ring_sizes[nic->kind] ||
        HEADER_SIZE + reported > NIC_BUFFER_SIZE)
        return;
    /* Padding and the CRC are printable here, so that a client that takes them for data shows it. */
    memset(buffer, '#', NIC_BUFFER_SIZE);
    buffer[0] = reported;
    buffer[1] = reported >> 8 | flags;
    memcpy(buffer + HEADER_SIZE, frame, length);
    nic->waiting++;
}
