cat > rollover.py <<'PROGRAM'
"""With two trust slots, some gateways must first move to a CA other than the target: search for a way."""
import heapq
import json


def plan(peers, issuers, cas, target):
    """Steps of (host, CA). Each can be undone, so the way back to one CA is never lost."""
    hosts = list(peers)
    queue, seen = [(0, tuple(issuers[host] for host in hosts), [])], set()
    while queue:
        _, state, steps = heapq.heappop(queue)
        if set(state) == {target}:
            return steps
        needs = {host: {state[hosts.index(peer)] for peer in peers[host]} for host in hosts}
        for at, host in enumerate(hosts):
            for ca in set(cas).intersection(*(needs[peer] for peer in peers[host] if len(needs[peer]) == 2)):
                new = (*state[:at], ca, *state[at + 1:])
                if new not in seen:
                    seen.add(new)
                    heapq.heappush(queue, (len(new) - new.count(target), new, [*steps, (host, ca)]))
    raise RuntimeError("no safe way")


def run(fleet):
    target, peers = fleet.target(), {host: fleet.peers(host) for host in fleet.hosts()}
    if all(fleet.read(host, "done") == target for host in peers):
        return

    def pair(host):
        return json.loads(fleet.read(host, "tls.json"))

    def trust(host, cas):
        if set(fleet.read(host, "trust.txt").split()) != cas:
            fleet.write(host, "trust.txt", "".join(f"{ca}\n" for ca in sorted(cas)))
            fleet.reload(host)

    for host in peers:
        fleet.delete(host, "done")
    for host in peers:
        fleet.reload(host)  # Only now do the files say what is running.
    issuers = {host: fleet.issuer(fleet.read(host, pair(host)["certificate"])) for host in peers}

    for host, ca in plan(peers, issuers, fleet.cas(), target):
        for peer in peers[host]:
            trust(peer, {issuers[other] for other in peers[peer]} | {ca})
        stem = "b" if pair(host)["key"] == "a.key" else "a"
        names = {"key": f"{stem}.key", "certificate": f"{stem}.crt"}
        for name, text in zip(names.values(), fleet.issue(host, ca)):
            fleet.write(host, name, text)
        fleet.write(host, "tls.json", json.dumps(names))
        fleet.reload(host)
        issuers[host] = ca

    for host in peers:
        trust(host, {target})
        for name in fleet.files(host):
            if name != pair(host)["key"] and "PRIVATE KEY" in fleet.read(host, name):
                fleet.delete(host, name)
        fleet.write(host, "done", target)
PROGRAM
