#include "meter.h"

#ifndef TRACE
#define TRACE 0
#endif

RESOURCE(banner, "banner.txt");
extern char flash_size[];

int main(void)
{
    printf("version=%s\ntrace=%d\nbanner=%s\n", VERSION, TRACE, banner);
    printf("flash=%ld\n", (long)flash_size);
#define UNIT(name, factor) printf(#name "=%d\n", factor);
#include "units.h"
    return 0;
}
