#include <stdio.h>
#include <stdlib.h>
typedef void report(void (*)(const char *, int));
report first_report, second_report;

int app_callback(void) { return 1; }
int app_optional(void) { return 2; }
int second_hook(void) { return 3; }
int second_alloc(void) { return 4; }

/* The program's own uses of the libraries' internal names. */
int table[2], pooled = 1000;
__thread int per_thread;
#define MINE(name) int name(void) { return -7; }
MINE(helper) MINE(other) MINE(quiet) MINE(picked) MINE(inlined) MINE(grouped) MINE(optimised) MINE(tuned)

static void say(const char *what, int value) { printf("%s=%d\n", what, value); }

int main(void) {
    int (*volatile parse)(const char *) = atoi;
    first_report(say);
    second_report(say);
    say("a C library function that the program calls", parse("77"));
    say("a variable of the program's", pooled);
}
