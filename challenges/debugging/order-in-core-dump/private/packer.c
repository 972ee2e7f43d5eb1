#include <stdio.h>

struct carton { int volume; };
struct item { int @FIRST@, @SECOND@; };
struct order { int @ORDER_FIELDS@; struct item items[3]; };

char release[] = "packer release @RELEASE@";
static struct carton cartons[] = {{2}, {5}, {12}};
static struct order queue[40];

static struct carton *find_carton(int size)
{
    return size < 3 ? &cartons[size] : NULL;
}

static int volume(const struct carton *carton)
{
    return carton->volume;
}

static int pack(const struct order *order)
{
    int total = 0;
    for (int line = 0; line < 3; line++)
        total += volume(find_carton(order->items[line].size));
    return total;
}

int main(void)
{
    int count = 0;
    for (struct order *order = queue; scanf("%d %d", &order->number, &order->customer) == 2; order++) {
        for (int line = 0; line < 3; line++)
            scanf("%d %d", &order->items[line].sku, &order->items[line].size);
        count++;
    }
    for (int i = 0; i < count; i++) {
        printf("packed order %d, volume %d\n", queue[i].number, pack(&queue[i]));
        if (i % 8 == 7)
            fflush(stdout);
    }
    return 0;
}
