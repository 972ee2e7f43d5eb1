from pytest_unixbench.kit import Dice, add_user, remember, write

dice = Dice()
user, report = dice.logins(1)[0], dice.word()
add_user(user)
day, hour, minute = dice.randrange(7), dice.randint(13, 23), dice.choice([5, 10, 35, 40, 50])
days = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"]
command = f"/usr/local/bin/send-report {report}"
existing = [
    f"MAILTO={user}@example.com",
    f"{dice.randrange(60)} 6 * * * /usr/local/bin/fetch-rates",
]
for program in ("send-report", "fetch-rates"):
    write(f"/usr/local/bin/{program}", "#!/bin/sh\necho done\n", mode=0o755)
write(
    f"/var/spool/cron/crontabs/{user}",
    "\n".join(existing) + "\n",
    owner=f"{user}:crontab",
    mode=0o600,
)
write(
    "request.txt",
    f"User: {user}\nWhen: every {days[day]} at {hour - 12}:{minute:02} pm\nCommand: {command}\n",
)
remember(user=user, existing=existing, command=command, when=[minute, hour, day])
