from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
channel, driver, theme, letter = dice.words(4)
version = f"2.{dice.randint(0, 30)}.0"
write(
    "mailshot/pyproject.toml",
    f"""
    [build-system]
    requires = ["setuptools", "wheel"]
    build-backend = "setuptools.build_meta"

    [project]
    name = "mailshot"
    version = "{version}"

    [project.scripts]
    mailshot = "mailshot.cli:main"

    [tool.setuptools]
    packages = ["mailshot"]
    """,
)
shipped = {
    "__init__.py": "",
    "cli.py": f"""
        from pathlib import Path

        from mailshot.{channel}.drivers.{driver} import send


        def main():
            templates = Path(__file__).parent / "templates"
            parts = ["{letter}.txt", "{theme}/parts/footer.html", "{theme}/.signature"]
            send("".join((templates / part).read_text() for part in parts))
        """,
    f"{channel}/__init__.py": "",
    # A folder without __init__.py imports well, but find_packages() passes over it.
    f"{channel}/drivers/{driver}.py": "def send(text):\n    print(text)\n",
    f"templates/{letter}.txt": dice.text(2),
    f"templates/{theme}/parts/footer.html": f"<p>{dice.word()}</p>\n",
    f"templates/{theme}/.signature": f"{dice.people(1)[0]}\n",
}
left_out = {
    "smtp-credentials.txt": f"password={dice.token()}\n",
    f"{channel}/tests/__init__.py": "",
    f"{channel}/tests/test_send.py": f"def test_import():\n    import mailshot.{channel}\n",
}
for name, text in (shipped | left_out).items():
    write(f"mailshot/mailshot/{name}", text)
write(
    "mailshot/tests/test_cli.py",
    "from mailshot.cli import main\n\n\ndef test_main():\n    main()\n",
)
remember(version=version, shipped=[f"mailshot/{name}" for name in shipped])
