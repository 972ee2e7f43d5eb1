import re

from pytest_unixbench.kit import lines, same


def test_each_victim_is_listed_with_the_tests_involved(after, facts):
    listed = {}
    for line in lines(after / "interference.txt"):
        victim, *others = re.findall(r"\w+", line)
        listed[victim] = sorted({*listed.get(victim, []), *others})
    same(listed, facts["involved"], "interference.txt")
