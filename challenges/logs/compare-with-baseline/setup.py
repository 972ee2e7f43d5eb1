from hashlib import sha256

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
deployed = dice.moment()
folders = ["www", "www/admin", "www/lib", "www/old pages"]
paths = [f"{dice.choice(folders)}/{word}.php" for word in dice.words(40)]
changed = dice.sample(paths, dice.randint(2, 4))
added = [f"www/lib/.{dice.word()}.php", f"www/old pages/{dice.word()}2.php"]

baseline = ""
for path in sorted(paths):
    content = dice.text(5)
    baseline += f"{sha256(content.encode()).hexdigest()}  {path}\n"
    write(path, content.capitalize() if path in changed else content, mtime=deployed)
for path in added:
    write(path, dice.text(5), mtime=deployed)
write("baseline.sha256", baseline)
remember(suspect=changed + added)
