def test_letters(before, after):
    for old in (before / "letters").iterdir():
        expected = old.read_bytes().decode("cp1252").replace("\r\n", "\n").encode()
        found = (after / "letters" / old.name).read_bytes()
        assert b"\r" not in found, f"{old.name} still has carriage returns"
        assert found.rstrip(b"\n") == expected.rstrip(b"\n"), (
            f"{old.name} is not the same text in UTF-8"
        )
