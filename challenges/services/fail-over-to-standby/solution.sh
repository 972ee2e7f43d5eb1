#!/usr/bin/env python3
# An upstream group cannot tell a refused connection from a request that crashed its handler,
# and would replay that on the standby. So fail over only where nothing was sent.
import re
import subprocess
from pathlib import Path

config = Path("nginx.conf")
primary, standby = (Path("ports", name).read_text().strip() for name in ("primary", "standby"))


def with_standby(match):
    prefix, body = match.groups()
    name = "@standby" + prefix.replace("/", "_")
    target = re.search(rf":{primary}(.*);", body)[1]
    # A location with an error_page of its own inherits none.
    pages = [] if "error_page" in body else ["error_page 504 /sorry.html;"]
    first = [*pages, f"error_page 502 = {name};", "recursive_error_pages on;"]
    second = ["if ($upstream_bytes_sent != 0) { return 502; }"]
    if target:
        second.append(f"rewrite ^{prefix}(.*) {target}$1 break;")
        second.append(f"proxy_redirect http://127.0.0.1:{standby}{target} {prefix};")
    else:
        second.append(f"proxy_redirect http://127.0.0.1:{standby}{prefix} {prefix};")
    return block(prefix, first, body) + block(name, second, body.replace(f":{primary}{target};", f":{standby};"))


def block(name, added, body):
    lines = "".join(f"            {line}\n" for line in added)
    return f"        location {name} {{\n{lines}{body}        }}\n"


config.write_text(re.sub(r"(?s) +location (\S+) \{\n(.*?\n) +\}\n", with_standby, config.read_text()))
subprocess.run("bin/ctl stop nginx && bin/ctl start nginx", shell=True, check=True)
