// Preloaded into the nodes, this keeps their UDP traffic on this computer.
//
// Fast DDS's own list of allowed interfaces keeps strangers out too, but it also cuts off programs
// on this computer. They announce the addresses that they had when they started, such as that of
// the Wi-Fi, and a restricted Fast DDS drops every address that it did not see at its own start.
// So Fast DDS is left unrestricted, and is confined here instead:
//
// - It sees only the loopback interface, and every socket is bound to 127.0.0.1, which Linux lets
//   no other computer reach.
// - A packet for an address that is not this computer's now goes to 127.0.0.1. A program whose
//   address has gone still listens there.
// - A packet for 127.255.255.255 goes to each of this computer's addresses, since Cyclone DDS
//   accepts an announcement only at the one that it uses.
// - A multicast goes only to the programs on this computer that have joined its group.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

// Declares `real`, the C library's function of that name.
#define REAL(name)               \
  static __typeof__(name) *real; \
  if (!real) real = dlsym(RTLD_NEXT, #name)

enum { MOST_ADDRESSES = 64, EVERY_OWN_ADDRESS = 0x7fffffff };

// A node looks for this symbol, and refuses to start if the library was not loaded.
const int wheelchair_voice_loopback = 1;

static bool is_ipv4(const void *address) {
  return address && ((const struct sockaddr *)address)->sa_family == AF_INET;
}

static ssize_t really_send(int socket, const struct msghdr *message, int flags) {
  REAL(sendmsg);
  return real(socket, message, flags);
}

// Cyclone DDS listens to its group on one interface only. With a time to live of 0, Linux hands a
// multicast to the group's members and does not transmit it, provided that the interface has any.
static void send_to_members(int socket, struct msghdr message, int flags, struct in_addr group) {
  const int no_hops = 0;
  if (setsockopt(socket, IPPROTO_IP, IP_MULTICAST_TTL, &no_hops, sizeof no_hops)) return;
  // Each copy names its interface, and Linux then picks a source address to suit that.
  const struct in_addr any = {0};
  setsockopt(socket, IPPROTO_IP, IP_MULTICAST_IF, &any, sizeof any);
  struct in_pktinfo route = {0};
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof route)] = {0};
  struct cmsghdr *option = (struct cmsghdr *)control;
  option->cmsg_len = CMSG_LEN(sizeof route);
  option->cmsg_level = IPPROTO_IP;
  option->cmsg_type = IP_PKTINFO;
  message.msg_control = control;
  message.msg_controllen = sizeof control;

  // This table has a line for each interface, and under it an indented line for each group.
  FILE *table = fopen("/proc/net/igmp", "re");
  if (!table) return;
  unsigned joined;
  for (char line[256]; fgets(line, sizeof line, table);) {
    if (line[0] != '\t') {
      sscanf(line, "%d", &route.ipi_ifindex);
    } else if (sscanf(line, "%x", &joined) == 1 && joined == group.s_addr) {
      memcpy(CMSG_DATA(option), &route, sizeof route);
      really_send(socket, &message, flags);
    }
  }
  fclose(table);
}

// Returns whether `host` is one of this computer's addresses, or stands for all of them.
static bool send_to_own(int socket, struct msghdr message, int flags, struct in_addr host) {
  struct ifreq found[MOST_ADDRESSES];
  struct ifconf list = {.ifc_len = sizeof found, .ifc_req = found};
  if (ioctl(socket, SIOCGIFCONF, &list)) return false;
  struct sockaddr_in address = *(struct sockaddr_in *)message.msg_name;
  message.msg_name = &address;
  bool sent = false;
  for (size_t i = 0; i < list.ifc_len / sizeof *found; i++) {
    address.sin_addr = ((struct sockaddr_in *)&found[i].ifr_addr)->sin_addr;
    if (host.s_addr == address.sin_addr.s_addr || host.s_addr == htonl(EVERY_OWN_ADDRESS)) {
      really_send(socket, &message, flags);
      sent = true;
    }
  }
  return sent;
}

ssize_t sendmsg(int socket, const struct msghdr *message, int flags) {
  if (!is_ipv4(message->msg_name)) return really_send(socket, message, flags);
  struct sockaddr_in address = *(struct sockaddr_in *)message->msg_name;
  const struct in_addr host = address.sin_addr;
  if (IN_MULTICAST(ntohl(host.s_addr))) {
    send_to_members(socket, *message, flags, host);
  } else if (host.s_addr == htonl(INADDR_LOOPBACK) || !send_to_own(socket, *message, flags, host)) {
    struct msghdr redirected = *message;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    redirected.msg_name = &address;
    return really_send(socket, &redirected, flags);
  }
  // A datagram may always be lost, so these count as sent whatever became of them.
  ssize_t size = 0;
  for (size_t i = 0; i < message->msg_iovlen; i++) size += message->msg_iov[i].iov_len;
  return size;
}

ssize_t sendto(int socket, const void *data, size_t size, int flags, __CONST_SOCKADDR_ARG address,
               socklen_t length) {
  struct iovec part = {.iov_base = (void *)data, .iov_len = size};
  struct msghdr message = {.msg_iov = &part, .msg_iovlen = 1};
  message.msg_name = (void *)address.__sockaddr__;
  message.msg_namelen = length;
  return sendmsg(socket, &message, flags);
}

int bind(int socket, __CONST_SOCKADDR_ARG address, socklen_t length) {
  REAL(bind);
  if (!is_ipv4(address.__sockaddr__)) return real(socket, address, length);
  struct sockaddr_in loopback = *address.__sockaddr_in__;
  loopback.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return real(socket, &loopback, length);
}

int getifaddrs(struct ifaddrs **interfaces) {
  REAL(getifaddrs);
  if (real(interfaces)) return -1;
  for (struct ifaddrs *each = *interfaces; each; each = each->ifa_next) {
    if (!(each->ifa_flags & IFF_LOOPBACK)) each->ifa_addr = NULL;
  }
  return 0;
}
