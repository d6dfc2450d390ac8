#include <gnutls/abstract.h>
#include <microhttpd.h>

// Swift imports only a pointer to a function as a C function.
typedef gnutls_certificate_retrieve_function2 *magpie_certificate_callback;

// gnutls_free is a mutable global, which Swift 6 refuses to touch.
static inline void magpie_tls_free(void *memory) { gnutls_free(memory); }

// Swift cannot call MHD_get_connection_info and its like, which are variadic.
static inline int magpie_connection_socket(struct MHD_Connection *connection) {
  return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

static inline const struct sockaddr *magpie_connection_peer(struct MHD_Connection *connection) {
  return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
}

static inline int magpie_daemon_epoll(struct MHD_Daemon *daemon) {
  return MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}
