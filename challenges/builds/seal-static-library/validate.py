from pathlib import Path

from pytest_unixbench.kit import Dice, plant

PRIVATE = Path(__file__).parent / "private"


def test_two_unseen_libraries_in_one_program(after, sandbox, seed):
    assert (after / "seal").is_file(), "there is no /workspace/seal"
    numbers = Dice(f"hidden {seed}").sample(range(10, 900), 2)
    folder = plant(
        sandbox,
        {name: (PRIVATE / name).read_bytes() for name in ("library.sh", "customer.c")},
        user="dev",
    )

    def run(command, failure):
        ran = sandbox.run(command, cwd=folder, user="dev", timeout=120)
        assert ran.exit_code == 0, f"{failure}: {ran.output[-400:]}"
        return ran.stdout

    for name, number, flags, kind in [
        ("first", numbers[0], "qcs", "an ordinary"),
        ("second", numbers[1], "qcsT", "a thin"),
    ]:
        run(
            f"bash library.sh {name} {number} {flags} && find {name} -type f -exec md5sum {{}} + > sums",
            "no test library could be built",
        )
        run(
            f"cd /workspace && ./seal {folder}/{name}/lib.a {folder}/{name}/public.txt {folder}/{name}.a && test -s {folder}/{name}.a",
            f"seal fails on {kind} archive",
        )
        run(f"md5sum --quiet -c sums && rm -r {name}", "seal changed its inputs")
    output = run(
        "gcc customer.c first.a second.a -o customer && ./customer",
        "a program with two sealed libraries does not link and run",
    )
    first, second = numbers
    wanted = [first] * 14 + [1, 2, 1] + [second] * 12 + [3, 4, 1, 2, 1] + [77, 1000]
    for line, value in zip(output.splitlines(), wanted, strict=True):
        what, _, found = line.rpartition("=")
        assert found == str(value), f"after sealing, {what} gives {found} instead of {value}"
