/* The frame that has just arrived and the one being built, with the headers of every protocol laid over them. */
#ifndef CLIENTS_MEGA65_NET_PACKET_H
#define CLIENTS_MEGA65_NET_PACKET_H

#include "clients/mega65/machine/ethernet.h"
#include <stdbool.h>

enum { IP_SIZE = 4, IP_HEADER_SIZE = 20, UDP_HEADER_SIZE = 8, TCP_HEADER_SIZE = 20, IP_PACKET_MAX = 1500 };
enum { AFTER_ETHERNET = 14, AFTER_IP = AFTER_ETHERNET + IP_HEADER_SIZE, AFTER_UDP = AFTER_IP + UDP_HEADER_SIZE };
enum { ETHERTYPE_IP = 0x0800, ETHERTYPE_ARP = 0x0806 };

/* Every field is at a fixed address, which makes for short 6502 code. Numbers are big-endian. */
union packet {
    uint8_t bytes[ETHERNET_FRAME_MAX];
    struct {
        uint8_t destination[MAC_SIZE], source[MAC_SIZE], type[2];
    } ethernet;
    struct {
        uint8_t before[AFTER_ETHERNET];
        uint8_t format[7], operation;
        uint8_t sender_mac[MAC_SIZE], sender[IP_SIZE], target_mac[MAC_SIZE], target[IP_SIZE];
    } arp;
    struct {
        uint8_t before[AFTER_ETHERNET];
        uint8_t version_and_size, service, length[2], id[2], fragment[2], time_to_live, protocol, checksum[2];
        uint8_t source[IP_SIZE], destination[IP_SIZE];
    } ip;
    struct {
        uint8_t before[AFTER_IP];
        uint8_t type, code, checksum[2];
    } icmp;
    struct {
        uint8_t before[AFTER_IP];
        uint8_t source[2], destination[2], length[2], checksum[2];
    } udp;
    struct {
        uint8_t before[AFTER_IP];
        uint8_t source[2], destination[2], sequence[4], acknowledgment[4], size, flags, window[2], checksum[2];
        uint8_t urgent[2];
    } tcp;
    struct {
        uint8_t before[AFTER_UDP];
        uint8_t operation, hardware, mac_size, hops, id[4], seconds[2], flags[2];
        uint8_t client[IP_SIZE], yours[IP_SIZE], server[IP_SIZE], relay[IP_SIZE], mac[16], names[192], cookie[4];
    } dhcp;
    struct {
        uint8_t before[AFTER_UDP];
        uint8_t id[2], flags, result, questions[2], answers[2], others[4];
    } dns;
};

extern union packet incoming, outgoing;

/* All ones: a MAC address, and in its first four bytes an IP address. */
extern const uint8_t broadcast[MAC_SIZE];

uint16_t get16(const uint8_t *field);
uint32_t get32(const uint8_t *field);
void put16(uint8_t *field, uint16_t value);
void put32(uint8_t *field, uint32_t value);

void copy_mac(uint8_t *to, const uint8_t *from);
bool same_mac(const uint8_t *a, const uint8_t *b);
void copy_ip(uint8_t *to, const uint8_t *from);
bool same_ip(const uint8_t *a, const uint8_t *b);

/* A port to call from. */
uint16_t random_port(void);

/* Sends the first `length` bytes of `outgoing`, whose destination is already set. */
void packet_send(uint16_t ethertype, uint16_t length);

#endif
