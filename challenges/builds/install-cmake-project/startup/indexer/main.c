#include <stdio.h>

int main(void)
{
    printf("version=%s type=%s archives=%d links=%d reports=%d\n",
           VERSION, BUILD_TYPE, ARCHIVES, LINKS, REPORTS);
    return 0;
}
