from pytest_unixbench.kit import Dice, add_user, remember, serve, sh, write

dice = Dice()
add_user("dev")
port, megabytes = dice.ports(1)[0], dice.choice([96, 128, 192, 256, 384])
policy = dice.choice(["allkeys-lru", "allkeys-lfu", "volatile-lru", "volatile-ttl"])
write("ticket.txt", f"Memory limit: {megabytes}mb\nEviction policy: {policy}\n")
kept = {"bind": "127.0.0.1", "port": str(port), "save": "", "appendonly": "no"}
config = "".join(f"{name} {value or chr(34) * 2}\n" for name, value in kept.items())
write("redis.conf", config + "maxmemory 16mb\nmaxmemory-policy noeviction\n", owner="dev")
serve("exec redis-server /workspace/redis.conf", user="dev", port=port)
keys = {f"session:{dice.token(8)}": login for login in dice.logins(20)}
sh(f"redis-cli -p {port} mset " + " ".join(f"{key} {value}" for key, value in keys.items()))
remember(port=port, keys=keys)
remember(settings=kept | {"maxmemory": str(megabytes * 1024**2), "maxmemory-policy": policy})
