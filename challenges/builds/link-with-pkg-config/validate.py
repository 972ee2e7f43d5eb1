from math import isqrt

from pytest_unixbench.kit import Dice, unchanged


def test_the_program_measures(sandbox, facts, seed):
    samples = Dice(seed).sample(range(4, 90_000), 4)
    command = "./meter " + " ".join(map(str, samples))
    wanted = [str(facts["gain"] * isqrt(raw)) for raw in samples]
    said = sandbox.run(command, cwd="/workspace").output.split()
    assert said == wanted, f"{command} printed {said!r:.200}, not {wanted}"


def test_the_source_is_unchanged(before, after):
    unchanged(before, after, "meter.c")
