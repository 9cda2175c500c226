/* Baekjoon's library had these. Windows has none of them, and macOS only some. */
#include <stdio.h>

#undef getchar_unlocked
#define getchar_unlocked getchar
#undef putchar_unlocked
#define putchar_unlocked putchar
#undef getc_unlocked
#define getc_unlocked getc
#undef putc_unlocked
#define putc_unlocked putc
#undef fgetc_unlocked
#define fgetc_unlocked fgetc
#undef fputc_unlocked
#define fputc_unlocked fputc
#undef fgets_unlocked
#define fgets_unlocked fgets
#undef fputs_unlocked
#define fputs_unlocked fputs
#undef fread_unlocked
#define fread_unlocked fread
#undef fwrite_unlocked
#define fwrite_unlocked fwrite
#undef fflush_unlocked
#define fflush_unlocked fflush
