#include <stdio.h>
#include <stdlib.h>

#include <gauge.h>

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        struct gauge_sample sample = {.raw = atoi(argv[i])};
        printf("%ld\n", gauge_level(&sample));
    }
    return 0;
}
