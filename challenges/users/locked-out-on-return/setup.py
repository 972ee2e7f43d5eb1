from datetime import date

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
DAY = (date(2025, 3, 3) - date(1970, 1, 1)).days


def cases():
    """Whether it shuts them out, then the lock, last change, maximum age, grace, expiry and shell."""
    ago, bash = dice.randint(150, 200), "/bin/bash"
    return [
        (False, "", DAY - 20, 90, 14, "", bash),
        (False, "", DAY - ago, 99999, 0, DAY + 30, bash),
        (False, "", DAY - ago, 90, "", "", bash),
        (False, "", DAY - 100, 90, 30, "", bash),
        (False, "", 0, 90, 14, "", bash),
        (True, "", DAY - ago, 90, 30, "", bash),
        (True, "", DAY - 20, 90, "", DAY - 5, bash),
        (True, "!", DAY - 20, 90, "", "", bash),
        (True, "", DAY - 20, 90, "", "", "/usr/sbin/nologin"),
    ]


# Each case comes once in the team as a primary group, once as a listed member, and twice outside.
people = [(place, case) for place in ("primary", "listed", "out", "out") for case in cases()]
passwd, shadow = ["root:x:0:0:root:/root:/bin/bash"], ["root:*:19000:0:99999:7:::"]
listed, shut_out = [], []
for uid, (login, (place, case)) in enumerate(
    zip(dice.logins(36), dice.shuffled(people), strict=True), 1001
):
    is_shut_out, lock, changed, most, grace, expiry, shell = case
    passwd.append(f"{login}:x:{uid}:{900 if place == 'primary' else 100}::/home/{login}:{shell}")
    shadow.append(
        f"{login}:{lock}$y$j9T${dice.token(22)}${dice.token(43)}:{changed}:0:{most}:7:{grace}:{expiry}:"
    )
    listed += [login] * (place == "listed")
    shut_out += [login] * (is_shut_out and place != "out")
write("etc/passwd", "\n".join(passwd) + "\n")
write("etc/shadow", "\n".join(shadow) + "\n")
write("etc/group", f"root:x:0:\nusers:x:100:\nfield:x:900:{','.join(listed)}\n")
remember(logins=shut_out)
