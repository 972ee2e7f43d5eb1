#!/bin/sh
set -eu

# Debian has no code-server. conda-forge has, and rattler is a library that installs from there.
tools=$(mktemp -d)
python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --no-cache-dir 'py-rattler==0.30.*'
SSL_CERT_FILE=${PIP_CERT:-/etc/ssl/certs/ca-certificates.crt} RATTLER_CACHE_DIR=$tools/cache \
    "$tools/bin/python" - <<'END'
import asyncio
import os

from rattler import VirtualPackage, install, solve


async def main():
    wanted = ["code-server=4.114"]
    found = await solve(["conda-forge"], wanted, virtual_packages=VirtualPackage.detect())
    await install(found, "/opt/code", show_progress=False)


asyncio.run(main())
os._exit(0)  # rattler's threads sometimes crash an interpreter that is shutting down
END
rm -r "$tools"

# Not as the machine's settings, which would overrule whatever the user chooses.
mkdir -p /etc/skel/.config/Code/User
cat > /etc/skel/.config/Code/User/settings.json <<'END'
{
    "chat.disableAIFeatures": true,
    "editor.cursorBlinking": "solid",
    "files.autoSave": "off",
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    "workbench.tips.enabled": false
}
END
cp -r /etc/skel/.config /root/

cat > /usr/local/bin/code <<'END'
#!/bin/bash
# code [FOLDER] [FILE]: open a window. Options for extensions go to code-server.
export PATH=$PATH:/opt/code/bin
server=(code-server --user-data-dir ~/.config/Code --extensions-dir ~/.vscode/extensions)
[[ ${1-} != -* ]] || exec "${server[@]}" "$@"

folder=/workspace file=
for path; do
    if [[ -d $path ]]; then folder=$(realpath "$path"); else file=$(realpath "$path"); fi
done
address=127.0.0.1:8443
is_up() { (: </dev/tcp/${address/:/\/}) 2>/dev/null; }
if ! is_up; then
    setsid "${server[@]}" --bind-addr $address --auth none --disable-telemetry \
        --disable-update-check --disable-workspace-trust --disable-getting-started-override \
        </dev/null >/dev/null 2>&1 &
    until is_up; do kill -0 $! || exit; sleep 0.05; done
fi
query=$(python3 -c 'import json, sys, urllib.parse
address, folder, file = sys.argv[1:]
opened = [["openFile", f"vscode-remote://{address}{urllib.parse.quote(file)}"]] if file else []
print(urllib.parse.urlencode({"folder": folder, "payload": json.dumps(opened)}))' \
    $address "$folder" "$file")
# Chromium's own sandbox cannot start inside ours. --test-type hides the bar that says so.
# The subshell stays, since AgentStudio's tasks wait for a process named `code`.
(
    setsid --wait chromium --app="http://$address/?$query" --start-maximized --no-sandbox \
        --test-type --no-first-run --disable-gpu --disable-dev-shm-usage --password-store=basic \
        --disable-background-networking --disable-component-update
    exit
) </dev/null >/dev/null 2>&1 &
END
chmod +x /usr/local/bin/code
mkdir -p /etc/chromium/policies/managed
# The browser's own tools would take keys that are meant for the editor.
cat > /etc/chromium/policies/managed/code.json <<'END'
{"ClipboardAllowedForUrls": ["http://127.0.0.1:8443"], "DeveloperToolsAvailability": 2}
END
echo 'code' > /etc/desktop/buttons/Code
