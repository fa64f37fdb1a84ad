/* Stands in for Mono under `mlpd record`, on POSIX and Windows. It writes a log where
   MONO_ENV_OPTIONS says, and answers requests for heapshots on a port of loopback. Its words are
   steps, taken in order:

       --version    prints that of FAKE_VERSION, or 6.8
       nolog        as the first: it has no profiler
       port N       as the first: its log names that port, and not its own
       port?        prints its own port
       options      prints the profiler's options, without output=
       say WORD     prints the word in brackets
       cat          copies its input to its output
       cost MS      makes each shot take so long
       run MS       answers requests for so long; prints "shot at MS" for each, and "ran for MS"
       flood        writes to its log without end
       stubborn     ignores SIGINT and SIGTERM
       exit N       exits with that status */
#define _DEFAULT_SOURCE
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>
#ifdef _WIN32
#include <fcntl.h>
#include <winsock2.h>
#define close_socket closesocket
#else
#include <netinet/in.h>
#include <sys/select.h>
#include <sys/socket.h>
#define close_socket close
typedef int SOCKET;
#endif

#include "encoder.h"

enum { TEXT_SIZE = 4096, PID_OFFSET = 32, PORT_OFFSET = 36 };

static FILE *log_file;
static SOCKET listener;
static unsigned own_port;
static long shot_ms = 1;
static char options[TEXT_SIZE];

static long now_ms(void) {
    static long long start;
    struct timeval now;
    gettimeofday(&now, NULL);
    long long ms = now.tv_sec * 1000ll + now.tv_usec / 1000;
    if (!start) start = ms;
    return (long)(ms - start);
}

/* Copies text as far as a separator, taking out backslashes as Mono does. */
static void take_word(const char *text, char separator, char *word) {
    for (; text && *text && *text != separator; text++) {
        text += *text == '\\';
        *word++ = *text;
    }
}

static void open_log(const char *pattern) {
    char path[TEXT_SIZE] = "", *end = path;
    for (; *pattern; pattern++) {
        if (*pattern == '%' && *++pattern == 'p')
            end += sprintf(end, "%d", (int)getpid());
        else
            *end++ = *pattern;
    }
    log_file = fopen(path, "wb");
    if (!log_file) exit(99);
}

static void write_log(Bytes *bytes) {
    encode(bytes, "end");
    fwrite(bytes->data, 1, bytes->size, log_file);
    fflush(log_file);
    free(bytes->data);
}

static void open_port(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
#ifdef _WIN32
    int size = sizeof address;
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
#else
    socklen_t size = sizeof address;
#endif
    listener = socket(AF_INET, SOCK_STREAM, 0);
    if (bind(listener, (struct sockaddr *)&address, size) || listen(listener, 4) ||
        getsockname(listener, (struct sockaddr *)&address, &size))
        exit(99);
    own_port = ntohs(address.sin_port);
}

static void start_profiler(unsigned port) {
    char pattern[TEXT_SIZE] = "";
    Bytes bytes = {0};
    take_word(getenv("MONO_ENV_OPTIONS"), ' ', options);
    char *output = strstr(options, ",output=");
    if (!output) exit(99);
    take_word(output + strlen(",output="), ',', pattern);
    *output = 0;
    open_log(pattern);
    encode(&bytes, "header:17 buffer:1:1000 22 u:0 01 s:16 s:1 t:Parcel");
    for (int i = 0; i < 4; i++) bytes.data[PID_OFFSET + i] = (uint8_t)(getpid() >> 8 * i);
    for (int i = 0; i < 2; i++) bytes.data[PORT_OFFSET + i] = (uint8_t)(port >> 8 * i);
    write_log(&bytes);
}

static void answer_request(void) {
    char heard[64] = "";
    Bytes bytes = {0};
    SOCKET caller = accept(listener, NULL, NULL);
    recv(caller, heard, sizeof heard - 1, 0);
    close_socket(caller);
    if (strcmp(heard, "heapshot\n") != 0) exit(99);
    printf("shot at %ld\n", now_ms());
    if (!log_file) return;
    encode(&bytes, "buffer:1:%ld000000 11 u:0 06 01 06 u:0 26 u:0 s:96 s:16 u:24 00 00", now_ms());
    encode(&bytes, "16 u:%ld000000 11 u:0 09 01", shot_ms);
    usleep((unsigned)shot_ms * 1000);
    write_log(&bytes);
}

static void run_for(long ms) {
    for (long end = now_ms() + ms; now_ms() < end;) {
        fd_set ready;
        FD_ZERO(&ready);
        FD_SET(listener, &ready);
        if (select((int)listener + 1, &ready, NULL, NULL, &(struct timeval){0, 5000}) > 0)
            answer_request();
    }
    printf("ran for %ld\n", now_ms());
}

/* About 5 MB a second, for at most 20 seconds. */
static void flood(void) {
    while (now_ms() < 20000) {
        Bytes bytes = {0};
        encode(&bytes, "buffer:1:1000");
        for (int i = 0; i < 2000; i++) encode(&bytes, "21 u:0 u:1000000");
        write_log(&bytes);
        usleep(1000);
    }
}

static void take_step(const char *step, const char *value) {
    if (strcmp(step, "port?") == 0) printf("%u\n", own_port);
    if (strcmp(step, "options") == 0) puts(options);
    if (strcmp(step, "say") == 0) printf("[%s]\n", value);
    if (strcmp(step, "cat") == 0)
        for (int byte; (byte = getchar()) != EOF;) putchar(byte);
    if (strcmp(step, "cost") == 0) shot_ms = atol(value);
    if (strcmp(step, "run") == 0) run_for(atol(value));
    if (strcmp(step, "flood") == 0) flood();
    if (strcmp(step, "stubborn") == 0) signal(SIGINT, SIG_IGN);
    if (strcmp(step, "stubborn") == 0) signal(SIGTERM, SIG_IGN);
    if (strcmp(step, "exit") == 0) exit(atoi(value));
}

int main(int count, char **words) {
    const char *first = count > 1 ? words[1] : "", *version = getenv("FAKE_VERSION");
#ifdef _WIN32
    _setmode(1, _O_BINARY);
#endif
    setvbuf(stdout, NULL, _IONBF, 0);
    if (strcmp(first, "--version") == 0) {
        printf("Mono JIT compiler version %s.0 (fake)\n", version ? version : "6.8");
        return 0;
    }
    now_ms();
    open_port();
    if (strcmp(first, "nolog") != 0)
        start_profiler(strcmp(first, "port") == 0 ? (unsigned)atoi(words[2]) : own_port);
    for (int i = 1; i < count; i++) take_step(words[i], words[i + 1]);
    return 0;
}
