import json

from pytest_unixbench.kit import Dice, add_user, private, remember, sh, wait_for, write

dice = Dice()
add_user("dev")
networks = ["guest", "guest-voip", "office", "printers"]
kinds = [
    (network, link, on)
    for network in networks
    for link in ("up", "down")
    for on in (True, True, False)
]
# Each half has every kind of port, so the first screen never shows all the work.
ports = [
    {"name": f"ge-{number:02}", "network": network, "link": link, "enabled": on}
    for number, (network, link, on) in enumerate(dice.shuffled(kinds) + dice.shuffled(kinds), 1)
]
saved = {port["name"]: [port["network"], port["enabled"]] for port in ports}
for port in dice.sample(ports, 6):
    saved[port["name"]][0] = dice.choice([name for name in networks if name != port["network"]])
write("switch.json", json.dumps(saved), owner="dev")
write("/usr/local/bin/switch-console", private("switch-console.py.in"), mode=0o755)
write("/tmp/running", json.dumps(ports), owner="dev")
sh("tmux new-session -d -s switch 'switch-console /tmp/running; exec bash'", user="dev")
wait_for(lambda: "Port 1 of" in sh("tmux capture-pane -p -t switch", user="dev"), "the console")
for port in ports:
    if (port["network"], port["link"]) == ("guest", "down"):
        port["enabled"] = False
remember(ports={port["name"]: [port["network"], port["enabled"]] for port in ports})
