from pathlib import Path

from pytest_unixbench.kit import Dice, add_user, remember, sh, wait_for, write

dice = Dice()
add_user("dev")
names = [f"{word}.txt" for word in dice.words(6)]
edited, synced = names[:4], names[2:5]
on_disk = {name: dice.text(40) for name in names}
wanted = dict(on_disk)
commands = ["set hidden"]
for name in dice.shuffled(names):
    write(f"notes/{name}", on_disk[name], mtime=1_700_000_000)
    commands.append(f"edit notes/{name}")
    if name in edited:
        rows, place, added = on_disk[name].splitlines(), dice.randint(1, 39), dice.text(1).strip()
        rows.insert(place, added)
        commands.append(f"call append({place}, '{added}')")
        wanted[f"{name}.mine" if name in synced else name] = "\n".join(rows) + "\n"
wanted["scratch.txt"] = dice.text(3)
commands += [
    "enew",
    f"call setline(1, {wanted['scratch.txt'].splitlines()})",
    f"buffer notes/{edited[0]}",
]
script = Path("/tmp/edits.vim")
write(script, "\n".join([*commands, "startinsert", f"call delete('{script}')\n"]), owner="dev")
sh("chown -R dev: notes")
sh(
    f"tmux new-session -d -s edit 'vim -N -n -u NONE -i NONE -c \"silent source {script}\"; exec bash'",
    user="dev",
)
wait_for(lambda: not script.exists(), "Vim")
for name in synced:
    wanted[name] = on_disk[name] + dice.text(2)
    write(f"notes/{name}", wanted[name], mtime=1_700_090_000)
remember(notes=wanted)
