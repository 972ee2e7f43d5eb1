from pytest_unixbench.kit import Dice, add_user, remember, sh, write

dice = Dice()
add_user("dev")
client, topic, *words = dice.words(12)
folders = {
    "": "",
    f"Client: {client}/": f"Client_ {client}/",
    f"Client: {client}/{topic} etc./": f"Client_ {client}/{topic} etc/",
    ".drafts?/": ".drafts_/",
}
# Each inner list holds the names that compete: (as it is now, as the first two rules make it).
rivals = [
    [
        (f"{words[0]}_v1.txt",) * 2,
        (f"{words[0]}:v1.txt", f"{words[0]}_v1.txt"),
        (f"{words[0]}|v1.txt", f"{words[0]}_v1.txt"),
    ],
    [(f"{words[0]}_v1-2.txt",) * 2],
    [(f"{words[1]}.md",) * 2, (f"{words[1].title()}.md",) * 2],
    [
        (f"{words[2]}?.txt", f"{words[2]}_.txt"),
        (f"{words[2].upper()}*.txt", f"{words[2].upper()}_.txt"),
    ],
    [(f"{words[3]}.csv",) * 2, (f"{words[3]}.csv ", f"{words[3]}.csv")],
    [(f'-{words[4]} "final".txt', f"-{words[4]} _final_.txt")],
    [(f"{words[5]}\\<{words[6]}>.txt", f"{words[5]}__{words[6]}_.txt")],
    [(f"{words[7]} and so on. ..", f"{words[7]} and so on")],
    [(f"café & {words[8]} (old).txt",) * 2],
]
groups = []
for old_folder, new_folder in folders.items():
    for names in rivals[:3] + dice.sample(rivals[3:], 4):
        groups.append([(old_folder + old, new_folder + new) for old, new in names])
        for old, _ in names:
            write(f"docs/{old_folder}{old}", f"Document {dice.token()}\n{dice.text(2)}")
sh("chown -R dev: docs")
remember(groups=groups)
