/* Stands in for what first-year programs use of Windows: pauses, colours and the cursor. */
#ifndef STAND_IN_WINDOWS_H
#define STAND_IN_WINDOWS_H
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef void *HANDLE;
typedef int BOOL;
typedef short SHORT;
typedef unsigned short WORD;
typedef unsigned UINT, DWORD;
typedef struct { SHORT X, Y; } COORD;

#define TRUE 1
#define FALSE 0
#define CP_UTF8 65001
#define STD_INPUT_HANDLE 0
#define STD_OUTPUT_HANDLE 1
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8

static HANDLE GetStdHandle(DWORD stream) { return 0; }
static void Sleep(DWORD milliseconds) {}
static BOOL Beep(DWORD pitch, DWORD milliseconds) { return TRUE; }
static BOOL SetConsoleCP(UINT page) { return TRUE; }
static BOOL SetConsoleOutputCP(UINT page) { return TRUE; }
static BOOL SetConsoleTitle(const char *title) { return TRUE; }
static BOOL SetConsoleCursorPosition(HANDLE console, COORD place) { return TRUE; }
static BOOL SetConsoleTextAttribute(HANDLE console, WORD colour) { return TRUE; }
#endif
