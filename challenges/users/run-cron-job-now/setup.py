import os
import shutil
import signal
from pathlib import Path

from pytest_unixbench.kit import Dice, add_user, private, remember, serve, sh, wait_for, write

dice = Dice()
users, shared = dice.logins(3), dice.word().upper()
add_user(users[0], "staff", "batch")
add_user(users[1], "batch")
sh(f"useradd -M -d /srv/gone -s /usr/sbin/nologin {users[2]}")
write(
    "/etc/environment", f'{shared}="{dice.word()} site"\nPATH=/opt/site/bin:/usr/bin:/bin\nTZ=UTC\n'
)
write("/etc/default/locale", "LANG=C.UTF-8\n")
write(
    "/etc/security/limits.d/jobs.conf",
    "* soft nofile 900\n@batch soft nofile 700\nroot soft nofile 800\n",
)

RECORDER = Path("/var/tmp/recorder")
NAMES = [shared, "TZ", "LANG", "USER", "LOGNAME", "PATH", "APP", "app.mode", "'A B'", '"Q"']
VALUES = ["plain", "two  words", "a # b", "$HOME/x", "~/x", "50%", r"a\b\%", "x=y", 'a"b"', "it's"]
VALUES += ['""', "''", '" lead"', "'trail '", '"it\'s"', "'say \"hi\"'", "\"'inner'\"", "é"]
HOMES = ["/tmp", "/srv/gone", "/root", '"/var/tmp"']
PIECES = ["%", "%", r"\%", "\\\\", r"\\%", r"\n", "'%'", " ", "\t", "#", "a=b", "$X", "é", "text"]
TIMES = ["@daily", "*/5 * * * *", "0\t4 1,15  * mon-fri", "@reboot", "30 2 * jan 7"]


def setting():
    name = dice.choice([*NAMES, "HOME", "HOME"])
    value = dice.choice(HOMES if name == "HOME" else VALUES)
    return (
        dice.choice(["", "", " "])
        + name
        + dice.choice(["=", "=", " = ", "=\t"])
        + value
        + dice.choice(["", " "])
    )


tabs, jobs = {}, []
for tab in "abcdef":
    rows = [f"SHELL={RECORDER}/sh"]
    for _ in range(6):
        rows += [setting() for _ in range(dice.choice([0, 1, 2, 4]))]
        rows += dice.sample(["", "# APP=old", "  # a note \\"], dice.randint(0, 1))
        job, user = f"job{len(jobs):02}", dice.choice([*users, "root"])
        command = "".join(dice.choices(PIECES, k=dice.randint(1, 8)))
        rows.append(f"{dice.choice(['', '', '  '])}@reboot {user}\t{job} {command}")
        jobs.append([job, tab, len(rows)])
    tabs[tab] = "\n".join([*rows, setting()]) + "\n"
jobs.append(["plain", "g", 1])
tabs["g"] = f'@reboot {users[2]} {RECORDER}/sh -c "plain $0"%one%two\n'

# The real cron shows what each job should get: it runs @reboot jobs as soon as it starts.
write(RECORDER / "sh", private("recorder.sh"), mode=0o755)
sh(f"mkdir -m 777 {RECORDER}/out")
installed = [write(f"/etc/cron.d/trial-{tab}", text, mode=0o644) for tab, text in tabs.items()]
cron = serve("exec cron -f")
wait_for(lambda: all((RECORDER / "out" / job).exists() for job, _, _ in jobs), "cron's jobs")
os.kill(cron, signal.SIGTERM)
os.waitpid(cron, 0)
records = {job: (RECORDER / "out" / job).read_text() for job, _, _ in jobs}
shutil.rmtree(RECORDER)
for path in [*installed, Path("/run/crond.pid"), Path("/run/crond.reboot")]:
    path.unlink(missing_ok=True)

for tab, text in tabs.items():
    first, *rest = text.split("@reboot")
    tabs[tab] = first + "".join(dice.choice(TIMES) + part for part in rest)
SETTINGS = "cat /etc/environment /etc/default/locale /etc/pam.d/cron /etc/security/limits.d/*"
remember(tabs=tabs, jobs=jobs, records=records, show_settings=SETTINGS, settings=sh(SETTINGS))
