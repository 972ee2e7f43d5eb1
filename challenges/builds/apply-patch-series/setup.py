import difflib

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
names = [f"src/{word}.conf" for word in dice.words(5)]
old = {name: [f"{word} = {dice.randrange(100)}\n" for word in dice.words(30)] for name in names}
plain, landed, moved, crowded, unused = names
new = {name: ["# relay 2.0\n", *settings] for name, settings in old.items()}
new[crowded][13:15] = [line.replace(" = ", " = 1") for line in new[crowded][13:15]]
new[crowded][16] = new[crowded][16].replace(" = ", " = 2")
wanted = {name: list(settings) for name, settings in new.items()}

series = []
for name in dice.shuffled(names):
    changed, added = list(old[name]), f"local_{dice.word()} = on\n"
    if name == crowded:
        changed[14] = wanted[name][15] = changed[14].replace(" = ", " = 9")
    else:
        changed.insert(20, added)
        if name != unused:
            wanted[name].insert(21, added)
        if name == landed:
            new[name].insert(21, added)
    patch = f"{dice.token(4)}-{name[4:-5]}.patch"
    write(
        f"patches/{patch}",
        "".join(difflib.unified_diff(old[name], changed, f"a/{name}", f"b/{name}")),
    )
    series.append(f"# {patch}  (dropped: it broke logins)" if name == unused else patch)
write("patches/series", "\n".join(series) + "\n")

for tree in (new, wanted):
    tree[moved.replace("src/", "src/core/")] = tree.pop(moved)
for folder, tree in (("relay-1.4", old), ("relay-2.0", new)):
    for name, settings in tree.items():
        write(f"{folder}/{name}", "".join(settings))
remember(files={name: "".join(settings) for name, settings in wanted.items()})
