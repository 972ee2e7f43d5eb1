#include <stdio.h>

static const char *const profiles[] = {@PROFILES@};
static const int search_order[][2] = {@ORDER@};

int main(void)
{
    for (int i = 0; i < 4; i++) {
        char path[128];
        int workers;
        snprintf(path, sizeof path, "/etc/relay/%s/%s.conf",
                 profiles[search_order[i][0]], profiles[search_order[i][1]]);
        FILE *file = fopen(path, "r");
        if (file && fscanf(file, "workers = %d", &workers) == 1) {
            printf("configuration OK, %d workers\n", workers);
            return 0;
        }
    }
    return 1;
}
