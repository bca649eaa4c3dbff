#include "clients/mega65/fault.h"

static const char go_on[] = "Any game in progress is kept. RETURN connects again.";
static const char nothing[] = "";

/* In the order of enum fault, and then of enum cells_goodbye. */
const struct fault_text fault_texts[FAULT_COUNT] = {
    {nothing, nothing},
    {"No server is given.", "Type its name or its address."},
    {"Server is mistyped.", "Type a name or an IPv4 address, with :port after it or without."},
    {"Only the server knows itself by that.", "Type the address that its computer has on your network."},
    {"That is not a port.", "Type a number from 1 to 65535. The usual one is 6510."},
    {"An address is mistyped.", "Each is four numbers, like 192.168.1.65. Leave Address empty to use DHCP."},
    {"No server has that name.", "Check its spelling. It needs an IPv4 address."},
    {"The server is on another network.", "Check Netmask, and give a Gateway."},
    {"That is not a cells server.", "Check the port: it is the one of --cells, not of telnet."},
    {"The server speaks another version.", "Ask its operator for a new copy of this program."},
    {"That play key is not known, or was revoked.", "Correct it, or empty the line to start as a new player."},
    {"There is no Ethernet link.", "Check the cable, and that it goes to a 100 Mbit full-duplex port."},
    {"No DHCP server has answered.", "A switch can take a minute. Else turn on your router's DHCP, or type Address."},
    {"Another machine has our address.", "Type a free one as Address."},
    {"No name server can be reached.", "Check Name server and Gateway, or type the server's address."},
    {"The name server gave no answer.", "Check that your router is online, or type the server's address."},
    {"Nothing here has that address.", "Check the addresses, and that the server or router is on."},
    {"The connection was refused.", "Check the port, and that rogued listens for --cells beyond loopback."},
    {"The server does not answer.", "Check its address and port, and any firewall on the way."},
    {"The link was lost.", go_on},
    {"You hung up.", go_on},
    {"You left the server.", go_on},
    {"You connected from elsewhere.", go_on},
    {"You were idle for too long.", go_on},
    {"The server disconnected you.", go_on},
    {"The server is restarting.", go_on},
    {"The server turned you away.", "Try later, or ask its operator."}};
