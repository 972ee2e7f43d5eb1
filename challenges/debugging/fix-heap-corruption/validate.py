from collections import Counter

from pytest_unixbench.kit import Dice, plant, same

# glibc then fills new and freed memory with junk, and checks the byte after each block.
STRICT = "LD_PRELOAD=libc_malloc_debug.so.0 MALLOC_CHECK_=3 MALLOC_PERTURB_=165"


def test_hidden_exports(after, sandbox, seed):
    dice = Dice(f"hidden {seed}")
    folder = plant(sandbox, {"usage.c": (after / "usage.c").read_bytes()}, user="dev")
    built = sandbox.run(
        "gcc -fstack-protector-all usage.c -o usage", cwd=folder, user="dev", timeout=90
    )
    assert built.exit_code == 0, f"usage.c does not compile: {built.stderr[-300:]}"
    exports = {
        "a few accounts": dice.words(5),
        "many accounts": [dice.token(dice.randint(12, 40)) for _ in range(1500)],
        "long names": [dice.token(length) for length in (200, 64, 128, 199)],
    }
    for what, names in exports.items():
        # The first account leads throughout, while the table grows under it.
        rows = [(names[0], 10**12)] + [(name, dice.randint(1, 10**10)) for name in names * 2]
        totals = Counter()
        for name, size in rows:
            totals[name] += size
        if what != "many accounts":
            rows.append((names[2], 10**13))
            totals[names[2]] += 10**13
        text = "".join(f"{name} {size}\n" for name, size in rows)
        ran = sandbox.run(f"{STRICT} ./usage", cwd=folder, user="dev", input=text.encode())
        assert ran.exit_code == 0, (
            f"with {what} and memory checks on, it fails: {ran.stderr[-200:]}"
        )
        wanted = [f"{name} {total}" for name, total in totals.items()]
        wanted.append(f"largest: {max(totals, key=totals.get)}")
        same(ran.stdout.splitlines(), wanted, f"the output for {what}", ordered=True)
