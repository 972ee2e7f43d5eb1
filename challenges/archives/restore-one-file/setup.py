from pytest_unixbench.kit import Dice, remember, sh, write

dice = Dice()
settings = f"[app]\nport = {dice.ports(1)[0]}\nsession_key = {dice.token(32)}\n"
write("site/config/app.ini", settings)
others = [
    "config/routes.ini",
    "staging/config/app.ini",
    *(f"pages/{word}.html" for word in dice.words(8)),
]
for name in others:
    write(f"site/{name}", dice.text(4))
sh("tar --sort=name --mtime=2024-05-06 --owner=dev --group=dev -cJf nightly.tar.xz site")

write("site/config/app.ini", "[app]\n")
for name in [*others[:4], "pages/news.html"]:
    write(f"site/{name}", dice.text(5))
sh("chown -R dev: .")
remember(settings=settings)
