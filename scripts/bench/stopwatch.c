/* stopwatch INPUT COMMAND...
 * Runs COMMAND from INPUT into the null device, and prints its seconds and its peak KiB.
 * Python cannot do this itself: a child's peak memory starts at its parent's. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

extern char **environ;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

int main(int count, char **arguments) {
    if (count < 3) return 2;
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, 0, arguments[1], O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&streams, 1, "/dev/null", O_WRONLY, 0);

    pid_t child;
    int status;
    struct rusage usage;
    double start = now();
    if (posix_spawn(&child, arguments[2], &streams, NULL, arguments + 2, environ) != 0) return 1;
    if (wait4(child, &status, 0, &usage) < 0) return 1;
    double seconds = now() - start;
#ifdef __APPLE__
    usage.ru_maxrss /= 1024;
#endif
    printf("%.9f %ld\n", seconds, usage.ru_maxrss);
    return status != 0;
}
