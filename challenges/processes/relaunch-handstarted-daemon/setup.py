import shlex

from pytest_unixbench.kit import Dice, add_user, remember, serve, sh, write

dice = Dice()
add_user("dev")
gateways = {}
for port, site in zip(dice.shuffled([8080, 8081]), dice.words(2), strict=True):
    folder = f"/workspace/sites/{site}"
    logs = [f"/workspace/logs/{site}.{suffix}" for suffix in ("out", "err")]
    for log in logs:
        write(log, dice.text(5), owner="dev")
    sh(f"install -d -o dev -g dev {folder}")
    args = ["--banner", " ".join(dice.words(3)), "--prefix", "", "--allow", "*.example.com"]
    env = {
        "GATEWAY_PORT": str(port),
        "LOG_LEVEL": "warning",
        "UPSTREAM_AUTH": f"Bearer {dice.token()}$1==",
        "ROUTES": "\n".join(f"/{word}={dice.choice(dice.hosts(9))}" for word in dice.words(3)),
        "TZ": dice.choice(["Europe/Oslo", "Asia/Tokyo", "America/Lima"]),
    }
    settings = [f"{name}={value}" for name, value in env.items()]
    command = shlex.join(["env", "-i", *settings, "/workspace/bin/gateway", *args])
    pid = serve(f"exec {command} >>{logs[0]} 2>>{logs[1]}", user="dev", cwd=folder, port=port)
    gateways[port] = {"pid": pid, "args": args, "env": env, "folder": folder, "logs": logs}
remember(target=gateways[8080], other=gateways[8081])
