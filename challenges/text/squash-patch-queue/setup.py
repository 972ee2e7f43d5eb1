from pathlib import Path

from pytest_unixbench.kit import Dice, remember, sh, write

PLAIN, PROGRAM, LINK = "100644", "100755", "120000"
NAMES = [
    "main.c",
    "read me.txt",
    "café.txt",
    'say "hi"',
    "a b/c",
    "tab\there",
    "x b/x",
    "back\\slash",
    "lib/util.c",
]
AWKWARD = [
    "",
    "}",
    "}",
    "-- ",
    "-- a/x",
    "++ b/x",
    "@@ -1 +1 @@",
    "\\ No newline",
    "dos\r",
    "a\rb\fc",
    "caf\xe9 ",
    "diff --git a/x b/x",
]
# Each is the story of one folder, one step a commit. It starts with the files a and b.
STORIES = [
    "edit a, edit a, edit a, edit a, edit a, edit a, edit b, undo b",
    "edit a, move a c, edit c, move c d, edit d",
    "move a c, move b a, move c b, edit a, edit b",
    "edit a, move a c, move c a, undo a, chmod b, chmod b",
    "remove a, undo a, edit b, remove b",
    "move a c, edit c, remove c, remove b, create b",
    "edit a, copy a c, edit a, edit c, undo a",
    "copy a c, copy a d, edit c, remove a",
    "move a c, copy c a, edit c, chmod c",
    "remove b, copy a b, edit b, edit a",
    "move b c, move a b, create a, edit b",
    "create c, edit c, move c d, edit d, create e, remove e",
    "chmod a, move a c, chmod b, edit b, chmod b",
    "remove a, link a, link a, link c, move c d, remove b, link b, remove b, undo b",
    "move a c, nest c a, edit b, empty b, create d, empty d",
    "empty a, remove a, remove b, create b, chmod b",
]
dice = Dice()


def line():
    return dice.choice(AWKWARD) if dice.random() < 0.35 else dice.token(12)


def content(binary):
    if binary:
        return "\0" + dice.randbytes(dice.randint(300, 900)).decode("latin-1")
    lines = [dice.token(30)] + [line() for _ in range(dice.choice([2, 15, 40, 60]))]
    return "\n".join(lines) + dice.choice(["\n", "\n", "end"])


def edited(data):
    if data.startswith("\0"):
        place = dice.randrange(1, len(data))
        return data[:place] + dice.token(dice.choice([5, 150])) + data[place + dice.randrange(40) :]
    lines = data.split("\n")
    for _ in range(dice.randint(1, 3)):
        place = dice.choice([0, len(lines), *dice.choices(range(len(lines) + 1), k=4)])
        nearby = lines[max(place - 2, 0) : place + 2]
        lines[place : place + dice.randrange(3)] = [
            dice.choice([*nearby, line(), line()]) for _ in range(dice.randrange(4))
        ]
    return "\n".join(lines)


def tell(story, folder, binary):
    """The folder's files, as mode and content, at first and after each step."""
    path = {
        letter: f"{folder}/{name}"
        for letter, name in zip("abcde", dice.sample(NAMES, 5), strict=True)
    }
    states = [{path[letter]: (PLAIN, content(binary)) for letter in "ab"}]
    for step in story.split(", "):
        verb, *letters = step.split()
        one, other, files = path[letters[0]], path[letters[-1]], dict(states[-1])
        mode, data = files.get(one, (PLAIN, ""))
        if verb in ("move", "remove", "nest"):
            del files[one]
        if verb == "nest":
            files[f"{other}/inner"] = mode, data
        elif verb != "remove":
            files[other] = {
                "edit": (mode, edited(data)),
                "undo": states[0].get(one),
                "create": (PLAIN, content(binary)),
                "chmod": (PROGRAM if mode == PLAIN else PLAIN, data),
                "link": (LINK, dice.token()),
                "empty": (mode, ""),
            }.get(verb, (mode, data))
        states.append(files)
    return states


def history(stories):
    """The whole tree after each commit, and the patches between them."""
    told = [tell(story, f"part{number}", binary) for number, (story, binary) in enumerate(stories)]
    trees = [
        {path: file for states in told for path, file in states[min(step, len(states) - 1)].items()}
        for step in range(max(map(len, told)))
    ]
    stream = ""
    for tree in trees:
        message = f"Rework {dice.word()}\n\n- as agreed\n"
        stream += f"commit refs/heads/main\ncommitter Dev <dev@example.com> 1700000000 +0000\ndata {len(message)}\n{message}deleteall\n"
        for path, (mode, data) in tree.items():
            octal = "".join(f"\\{byte:03o}" for byte in path.encode())
            stream += f'M {mode} inline "{octal}"\ndata {len(data)}\n{data}\n'
    scratch = Path(sh("mktemp -d"))
    sh(
        f"""cd {scratch}; git init -qb main; git fast-import --quiet
        git format-patch -q --binary -M -C --find-copies-harder -{len(trees) - 1}""",
        input=stream.encode("latin-1"),
    )
    patches = {
        path.name: path.read_bytes().decode("latin-1") for path in sorted(scratch.glob("*.patch"))
    }
    sh(f"rm -r {scratch}")
    return trees, patches


trees, patches = history([(story, False) for story in STORIES[:2]])
for name, text in patches.items():
    write(f"example/queue/{name}", text.encode("latin-1"))
for path, (_, data) in trees[0].items():
    write(f"example/original/{path}", data.encode("latin-1"))
sh("chown -R dev: example")

stories = [(story, False) for story in STORIES * 4 + STORIES[:1] * 20]
stories += [(story, True) for story in STORIES if "link" not in story and "empty" not in story]
trees, patches = history(stories)
steady = [path for path in trees[0] if all(tree.get(path, [LINK])[0] != LINK for tree in trees)]
remember(first=trees[0], last=trees[-1], patches=patches, steady=steady)
