/* Stands in for a runtime's command port, on loopback. Prints its process id and port, and then
   what the first caller sends. It lives until its standard input ends. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <winsock2.h>

int main(void) {
    WSADATA unused;
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int size = sizeof address;
    char heard[64] = "";
    WSAStartup(MAKEWORD(2, 2), &unused);
    SOCKET port = socket(AF_INET, SOCK_STREAM, 0);
    if (bind(port, (struct sockaddr *)&address, size) || listen(port, 1) ||
        getsockname(port, (struct sockaddr *)&address, &size))
        return 1;
    _setmode(1, _O_BINARY);
    printf("%lu %d\n", GetCurrentProcessId(), ntohs(address.sin_port));
    fflush(stdout);
    recv(accept(port, NULL, NULL), heard, sizeof heard - 1, 0);
    fputs(heard, stdout);
    fflush(stdout);
    while (getchar() != EOF) continue;
    return 0;
}
