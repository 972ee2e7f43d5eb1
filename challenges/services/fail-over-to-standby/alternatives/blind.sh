#!/bin/bash
set -e
cd /workspace
python3 - <<'PY'
import re
from pathlib import Path

conf = Path("nginx.conf").read_text()
primary, standby = ("http://127.0.0.1:" + Path("ports", n).read_text().strip() for n in ("primary", "standby"))


def with_standby(match):
    prefix, body = match.groups()
    lines = [line.strip() for line in body.strip().splitlines()]
    target = re.search(re.escape(primary) + "(.*);", body)[1]
    name = "@standby_" + (prefix.strip("/") or "root")

    first = lines + ["recursive_error_pages on;", f"error_page 502 = {name};"]
    if "error_page" not in body:
        first.append("error_page 504 /sorry.html;")

    second = ["# The primary got the request, so it is running: its failure stands.",
              "if ($upstream_bytes_sent != 0) { return 502; }"]
    if target:
        second += [f"rewrite (?s)^{prefix}(.*) {target}$1 break;", f"proxy_pass {standby}$standby_uri;"]
    else:
        second.append(f"proxy_pass {standby};")
    second.append(f"proxy_redirect {standby}{target or '/'} {prefix if target else '/'};")
    second += [line for line in lines if not line.startswith("proxy_pass ")]

    return "".join(
        f"        location {where} {{\n" + "".join(f"            {line}\n" for line in block) + "        }\n"
        for where, block in ((prefix, first), (name, second)))


conf = re.sub(r" +location (/\S*) \{\n(.*?)\}\n", with_standby, conf, flags=re.S)
conf = conf.replace("    server {", """\
    # As for the primary, nginx is to re-escape a rewritten path only if it came with escapes.
    map $request_uri $standby_uri {
        "~^[^?]*%" "";
        default $uri$is_args$args;
    }

    server {""", 1)
Path("nginx.conf").write_text(conf)
PY
nginx=(/usr/sbin/nginx -p /workspace -c nginx.conf -e log/error.log)
"${nginx[@]}" -t
old=$(pgrep -d, -P "$(cat run/nginx.pid)")
"${nginx[@]}" -s reload
for _ in {1..100}; do ps -p "$old" >/dev/null || break; sleep 0.1; done
echo "The standby now serves requests whenever the primary refuses the connection."
