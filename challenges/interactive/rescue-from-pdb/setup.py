import json

from pytest_unixbench.kit import Dice, add_user, remember, sh, wait_for, write

dice = Dice()
add_user("dev")
readings = [
    [f"{dice.word()}, vial {number}", dice.randint(100, 9999), dice.randint(500, 900)]
    for number in range(1, 301)
]
crash = 250 + dice.randint(5, 20)
readings[crash][2] = 0
write("/tmp/spool", json.dumps([readings[at : at + 25] for at in range(0, 300, 25)]), owner="dev")
sh(
    "tmux new-session -d -s lab 'python3 -m pdb -c continue calibrate.py /tmp/spool; exec bash'",
    user="dev",
)
wait_for(lambda: "(Pdb)" in sh("tmux capture-pane -p -t lab", user="dev"), "the debugger")
remember(
    rows=[
        [name, raw, round(1000 * raw / reference, 2)] for name, raw, reference in readings[:crash]
    ]
)
