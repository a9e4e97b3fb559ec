/* Comes before a program's first line. It declares what Windows has in its standard headers. */
#include <stdio.h>

int scanf_s(const char *format, ...);
int sscanf_s(const char *text, const char *format, ...);
int fscanf_s(FILE *file, const char *format, ...);
int fopen_s(FILE **file, const char *name, const char *mode);
#define printf_s printf
#define fprintf_s fprintf
#define _tmain main
#define _TCHAR char

#ifdef STAND_IN_FOR_VOID_MAIN
/* `void main()` becomes `void unused(); int main()`, which C++ wants. */
#define main(...) stand_in_unused(); int main(__VA_ARGS__)
#endif
