def test_seed(before, after, sandbox, answer, seed):
    assert (after / "seed").read_text() == f"{seed}\n"
