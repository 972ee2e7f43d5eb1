from pathlib import Path

from pytest_unixbench.kit import Dice, private, remember, sh, write

dice = Dice()
minor = dice.randint(2, 7)
older, newer = f"3.{minor}", f"3.{minor + 1}"
# The same code with fields swapped: the wrong build gives a sound backtrace and wrong values.
layouts = {older: ("sku", "size", "number, customer"), newer: ("size", "sku", "customer, number")}
for release, (first, second, fields) in layouts.items():
    source = private("packer.c", RELEASE=release, FIRST=first, SECOND=second, ORDER_FIELDS=fields)
    write(f"releases/{release}/packer.c", source)
    sh(f"cd releases/{release}; gcc -g -no-pie packer.c -o packer")
Path("releases/current").symlink_to(newer)

numbers, skus = dice.sample(range(100_000, 999_999), 60), dice.sample(range(10_000, 99_999), 90)
orders = [
    [numbers.pop(), numbers.pop(), [[skus.pop(), dice.randrange(3)] for _ in range(3)]]
    for _ in range(30)
]
number, _, items = orders[dice.randint(18, 22)]
item = items[dice.randint(1, 2)]
item[1] = 7
queue = "".join(
    f"{n} {customer} " + " ".join(f"{sku} {size}" for sku, size in lines) + "\n"
    for n, customer, lines in orders
)
write("/tmp/run/queue", queue)
sh(f"""mkdir crash; cp releases/{older}/packer /tmp/run; cd /tmp/run
    gdb -nx -batch -readnever -iex 'set auto-solib-add off' \\
        -ex 'run < queue > /workspace/crash/packer.log' -ex 'gcore /workspace/crash/core' packer
    rm -r /tmp/run""")
remember(order=number, sku=item[0])
