from pathlib import Path

from pytest_unixbench.kit import Dice, add_user, remember, write

dice = Dice()
word, group = dice.words(2)
name, uid, colleague = f"{word}d", dice.randint(400, 899), dice.logins(1)[0]
add_user(colleague, group)
write("ticket.txt", f"Account: {name}\nUID: {uid}\nHome: /var/lib/{name}\nExtra group: {group}\n")
remember(name=name, uid=uid, group=group, colleague=colleague)
remember(accounts=Path("/etc/passwd").read_text().splitlines())
