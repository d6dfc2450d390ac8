#include <malloc.h>
#include <spawn.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>

// glibc declares these only under _GNU_SOURCE, which Swift does not define.
enum { SPAWN_IN_NEW_SESSION = 0x80 };  // POSIX_SPAWN_SETSID
enum { SET_PIPE_SIZE = 1031 };  // F_SETPIPE_SZ
int pipe2(int descriptors[2], int flags);
int accept4(int socket, struct sockaddr *address, socklen_t *length, int flags);
int posix_spawn_file_actions_addclosefrom_np(posix_spawn_file_actions_t *actions, int from);
