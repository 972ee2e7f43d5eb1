from itertools import permutations

from pytest_unixbench.kit import Dice, private, remember, sh, write

dice = Dice()
profiles = dice.words(5)
paths = {
    (a, b): f"/etc/relay/{profiles[a]}/{profiles[b]}.conf" for a, b in permutations(range(5), 2)
}
order = missing, unreadable, used, _ = dice.sample(sorted(paths), 4)
for pair, path in paths.items():
    if pair != missing:
        write(path, "workers = 4\n", mode=0o600 if pair == unreadable else 0o644)
source = private(
    "relay-check.c",
    PROFILES=", ".join(f'"{name}"' for name in profiles),
    ORDER=", ".join(f"{{{a}, {b}}}" for a, b in order),
)
sh("gcc -s -xc - -o /usr/local/bin/relay-check", input=source)
remember(path=paths[used])
