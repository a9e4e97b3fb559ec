/* The functions that the headers beside this file stand in for. It is built as C or as C++. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A program's own function of the same name wins. */
#define STAND_IN __attribute__((weak))

/* A key is always Enter. It is not taken from the input, which holds the case. */
STAND_IN int getch() { return '\r'; }
STAND_IN int _getch() { return '\r'; }
STAND_IN int getche() { return '\r'; }
STAND_IN int _getche() { return '\r'; }

/* Yes and no in turn, so that a loop ends whichever it waits for. */
STAND_IN int kbhit() {
    static int is_pressed;
    is_pressed = !is_pressed;
    return is_pressed;
}
STAND_IN int _kbhit() { return kbhit(); }

STAND_IN void clrscr() {}
STAND_IN void gotoxy(int x, int y) {}
STAND_IN void textcolor(int colour) {}
STAND_IN void textbackground(int colour) {}

STAND_IN int fopen_s(FILE **file, const char *name, const char *mode) {
    *file = fopen(name, mode);
    return *file == NULL;
}

/* scanf_s takes a size after the place for each %s, %c or %[...]. This gathers the places alone. */
enum { MOST_PLACES = 12 };
#define ALL(p) p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9], p[10], p[11]

static void gather_places(const char *format, va_list arguments, void **places) {
    int count = 0;
    while (count < MOST_PLACES && (format = strchr(format, '%')) != NULL) {
        int is_stored = format[1] != '*' && format[1] != '%';
        format += 1 + strspn(format + 1, "*0123456789hlLz");
        if (*format == '\0') return;
        if (is_stored) places[count++] = va_arg(arguments, void *);
        if (is_stored && strchr("sc[", *format)) (void)va_arg(arguments, unsigned);
        format++;
    }
}

#define GATHER_PLACES \
    void *places[MOST_PLACES] = {0}; \
    va_list arguments; \
    va_start(arguments, format); \
    gather_places(format, arguments, places); \
    va_end(arguments)

STAND_IN int scanf_s(const char *format, ...) {
    GATHER_PLACES;
    return scanf(format, ALL(places));
}

STAND_IN int sscanf_s(const char *text, const char *format, ...) {
    GATHER_PLACES;
    return sscanf(text, format, ALL(places));
}

STAND_IN int fscanf_s(FILE *file, const char *format, ...) {
    GATHER_PLACES;
    return fscanf(file, format, ALL(places));
}
