from pathlib import Path

from pytest_unixbench.kit import Dice, write

hosts = Dice().hosts(7)
write("hosts.txt", "\n".join(["# first wave", *hosts[:3], "", "# second wave", *hosts[3:]]))
write(
    "/usr/local/bin/push-release",
    f"""
    #!/bin/sh
    # Like ssh, this forwards its standard input to the host.
    [ -t 0 ] || cat > /dev/null
    case $1 in
        {hosts[2]} | {hosts[4]}) echo "$1: no route to host" >&2; exit 255 ;;
    esac
    echo "$1: release installed"
    """,
    mode=0o755,
)
Path("rollout.sh").chmod(0o755)
