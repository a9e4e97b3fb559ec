/* Comes before a program's first line. On Windows, fflush(stdin) drops the rest of the line. */
#ifdef __cplusplus
#include <cstdio>
#endif
#include <stdio.h>

static int stand_in_fflush(FILE *stream) {
    int character = 0;
    if (stream != stdin) return fflush(stream);
    /* Read the last character again: if it ended its line, there is nothing to drop. */
    if (ftell(stdin) > 0 && fseek(stdin, -1, SEEK_CUR) == 0)
        while (character != '\n' && character != EOF) character = getchar();
    return 0;
}

#ifdef __cplusplus
namespace std { using ::stand_in_fflush; }
#endif
#define fflush stand_in_fflush
