from pytest_unixbench.kit import Dice, add_user, sh, write

dice = Dice()
add_user("dev")
for folder in ["site", "site/.well-known", "site/press kit", f"site/assets/{dice.word()}"]:
    page, notes, script = dice.words(3)
    write(f"{folder}/{page}.html", dice.text(2))
    write(f"{folder}/{notes} notes.txt", dice.text(2))
    write(f"{folder}/{script}.sh", "#!/bin/sh\necho done\n")
write("site/.htaccess", "Options -Indexes\n")
write("site/footer.shtml", dice.text(1))
sh("chown -R dev: site; chmod -R 777 site")
