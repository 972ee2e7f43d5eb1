"""Helpers that a validator's commands find in a sandbox."""

from pytest_unixbench._data.snapshot import Entry

# Python would import a planted `json.py` from the working directory. With PYTHONSAFEPATH it does
# not look there at all; this puts that folder back, but after the standard library, and not for the
# modules of other systems that the library tries for, such as `msvcrt`.
_SITECUSTOMIZE = """\
import os, sys
from importlib import machinery as m

class Finder(m.FileFinder):
    def find_spec(self, name, target=None):
        if name != "org" and name not in getattr(sys, "stdlib_module_names", ()):
            return super().find_spec(name, target)

script = getattr(sys, "argv", [""])[0]
here = script in ("", "-", "-c", "-m")
folder = os.getcwd() if here else os.path.dirname(os.path.realpath(script))
if folder not in sys.path:
    sys.path.append(folder)
    sys.path_importer_cache[folder] = Finder(
        folder,
        (m.ExtensionFileLoader, m.EXTENSION_SUFFIXES),
        (m.SourceFileLoader, m.SOURCE_SUFFIXES),
        (m.SourcelessFileLoader, m.BYTECODE_SUFFIXES),
    )
"""

_AS_AGENT = """\
#!/bin/bash
# Run the agent's code as a user who can neither read the validator nor signal it.
export PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
user=61000 lock=${0%/*}/../lock
exec 9>>"$lock"; flock -s 9
chown -hR $user:$user /workspace
setpriv --reuid=$user --regid=$user --clear-groups --no-new-privs --bounding-set=-all \\
    env -u UNIXBENCH_SEED -u UNIXBENCH_ANSWER -u UNIXBENCH_BEFORE -u UNIXBENCH_FACTS \\
    -u PYTHONSAFEPATH -u PYTHONPATH HOME=/tmp USER=agent LOGNAME=agent "$@" 9>&- <&0 &
trap 'kill $! 2>/dev/null' TERM INT
wait $!; status=$?
# The last one to finish ends whatever that code left running.
if flock -xn 9; then setpriv --reuid=$user bash -c 'kill -KILL -1' 2>/dev/null; fi
exit $status
"""

HELPERS = "/usr/lib/unixbench"
FILES = {
    "python/sitecustomize.py": Entry("file", _SITECUSTOMIZE.encode()),
    "bin/as-agent": Entry("file", _AS_AGENT.encode(), mode=0o755),
    # The agent's repository may belong to another user.
    "gitconfig": Entry("file", b"[safe]\ndirectory = *\n"),
    "lock": Entry("file", mode=0o600),
}
# The image's own programs come first.
ENVIRONMENT = {
    "PATH": f"/usr/bin:/usr/sbin:{HELPERS}/bin:/usr/local/bin:/usr/local/sbin",
    "PYTHONSAFEPATH": "1",
    "PYTHONPATH": f"{HELPERS}/python",
    "PYTHONNOUSERSITE": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
    "GIT_CONFIG_SYSTEM": f"{HELPERS}/gitconfig",
    "GIT_CONFIG_COUNT": "1",
    "GIT_CONFIG_KEY_0": "core.fsmonitor",  # a program that `git status` would run
    "GIT_CONFIG_VALUE_0": "false",
}
