from pytest_unixbench.kit import lines, same, unchanged


def test_list(after, facts):
    same(lines(after / "suspect.txt"), facts["suspect"], "suspect.txt")


def test_evidence_is_unchanged(before, after):
    unchanged(before, after, "www", "baseline.sha256")
