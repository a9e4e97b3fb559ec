/* Stands in for the console functions of Windows and DOS. C needs no declarations to call them,
 * and is better without: many programs define their own gotoxy, each with its own types. */
#ifdef __cplusplus
int getch(), _getch(), getche(), _getche(), kbhit(), _kbhit();
void clrscr(), gotoxy(int x, int y), textcolor(int colour), textbackground(int colour);
#endif
#define cprintf printf
