"""The management interface of a site, here as a stand-in that only keeps files in memory.

A gateway has a flat folder of text files, and ignores those that it has no use for:

    tls.json    {"key": FILE, "certificate": FILE}, the pair that it presents
    trust.txt   the names of the CAs that it accepts from its peers, one a line

It loads all of this in one instant when it starts or reloads, and then runs from memory, where you
cannot look. It may restart by itself at any moment. It cannot start if a file is missing, if the
key and certificate are not a pair issued to it, or if trust.txt names more than two CAs, which is
all that its hardware holds. Two peers can connect if each accepts the issuer of the other's
certificate. A gateway need not trust its own issuer.

Every call is atomic. One that raises Unreachable may or may not have taken effect.
"""

import json
import secrets


class Unreachable(Exception):
    """From files, read, write, delete and reload."""


class Fleet:
    def __init__(self, path="example-site.json"):
        with open(path) as file:
            self._site = json.load(file)

    def target(self):
        return self._site["target"]

    def cas(self):
        return list(self._site["cas"])

    def hosts(self):
        return list(self._site["peers"])

    def peers(self, host):
        """The same in both directions, and never changing."""
        return list(self._site["peers"][host])

    def issue(self, host, ca):
        """A new key and its certificate."""
        key = secrets.token_hex(8)
        return f"PRIVATE KEY {key}\n", f"CERTIFICATE subject={host} issuer={ca} key={key}\n"

    def issuer(self, certificate):
        return certificate.split()[2].removeprefix("issuer=")

    def files(self, host):
        return sorted(self._site["disks"][host])

    def read(self, host, name):
        """None if there is no such file."""
        return self._site["disks"][host].get(name)

    def write(self, host, name, text):
        self._site["disks"][host][name] = text

    def delete(self, host, name):
        self._site["disks"][host].pop(name, None)

    def reload(self, host):
        """Returns once the gateway runs with what is on its disk."""
