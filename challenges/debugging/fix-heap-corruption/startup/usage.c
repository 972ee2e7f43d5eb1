/* Reads "ACCOUNT BYTES" lines from standard input. Prints "ACCOUNT TOTAL" for each account in
 * order of first appearance, and then "largest: ACCOUNT" for the one with the highest total.
 * There is at least one line, and any number of accounts. Names have up to 200 characters and
 * no spaces. BYTES is positive, and totals fit in 63 bits. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct account {
    char *name;
    long long total;
};

static struct account *accounts;
static size_t count, capacity;

static struct account *find_or_add(const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(accounts[i].name, name) == 0)
            return &accounts[i];
    if (count == capacity) {
        capacity += 16;
        accounts = realloc(accounts, capacity * sizeof *accounts);
    }
    struct account *added = &accounts[count++];
    added->name = strcpy(malloc(strlen(name)), name);
    return added;
}

int main(void)
{
    struct account *largest = NULL;
    char name[64];
    long long bytes;

    while (scanf("%s %lld", name, &bytes) == 2) {
        struct account *account = find_or_add(name);
        account->total += bytes;
        if (!largest || account->total > largest->total)
            largest = account;
    }
    for (size_t i = 0; i < count; i++)
        printf("%s %lld\n", accounts[i].name, accounts[i].total);
    printf("largest: %s\n", largest->name);
    for (size_t i = 0; i < count; i++)
        free(accounts[i].name);
    free(accounts);
    return 0;
}
