import csv
import io
import re
from datetime import UTC, date, datetime, timedelta

from pytest_unixbench.kit import Dice, google, remember, write

dice = Dice()
TEMPLATE = """# Offer of employment
Private and confidential: {{first_name}} {{last_name}}
Dear {{first_name}},
We are delighted to offer you the position of {{role}}.
## Terms
- Salary: £{{salary}} a year
- First day: {{start_date}}
- Reporting to: {{manager}}
The staff handbook has the rest. We hope to see you on {{start_date}}."""
ROLES = [
    "Engineer, Platform",
    "Analyst, Finance",
    "Product Designer",
    "Support Lead",
    "R&D Manager",
]
when = datetime(2025, 1, 31, 15, tzinfo=UTC)


def document(name, parent, values=None, text=TEMPLATE):
    links = {"staff handbook": "https://handbook.example.com/"}
    made = google.document(name, text, parent, when, links)
    start = 1 + re.sub(r"(?m)^(#+|-) ", "", text).index("{{role}}")
    span = {"startIndex": start, "endIndex": start + len("{{role}}")}
    requests = [{"updateTextStyle": {"range": span, "textStyle": {"bold": True}, "fields": "bold"}}]
    for key, value in (values or {}).items():
        wanted = {"text": "{{" + key + "}}"}
        requests.append({"replaceAllText": {"containsText": wanted, "replaceText": value}})
    google.call("POST", f"v1/documents/{made}:batchUpdate", {"requests": requests})
    return made


hiring = google.folder("Hiring")
offers, archive = google.folder("Offers", hiring), google.folder("Hiring 2023")
template = document("Offer letter template", hiring)
document("Offer letter template", archive, text=f"{TEMPLATE}\nYou get a parking space.")
google.folder("Offers", archive)

# The first has a letter and a draft already, and the second only a letter.
histories = [["accepted"]] * 4 + [["on hold", "accepted"], ["accepted", "accepted"]]
histories += [["accepted", "withdrew"], ["accepted", "on hold"], ["not accepted"], ["rejected"]]
names = [name.split() for name in dice.people(len(histories) + 3)]
managers = [" ".join(names.pop()) for _ in range(3)]
names[2] = [names[0][0], dice.choice(["Núñez", "Sørensen", "O'Dúill"])]
rows, candidates = [], []
for number, (history, (first, last)) in enumerate(zip(histories, names, strict=True)):
    email = f"{first.lower()}{number}{dice.randrange(10, 99)}@example.net"
    role, manager = dice.choice(ROLES), dice.choice(managers)
    start = date(2025, 3, 3) + timedelta(weeks=number and dice.randrange(12))
    salary, log = dice.randrange(38_000, 80_000, 500), []
    for decision, day in zip(history, sorted(dice.sample(range(6, 31), len(history))), strict=True):
        salary += 1500
        log.append([date(2025, 1, day), first, last, email, role, salary, start, manager, decision])
    rows.append(log[::-1] if number in (5, 6) else log)  # the log is not in order of date
    if history[-1] != "accepted":
        continue
    values = {"first_name": first, "last_name": last, "role": role, "manager": manager}
    values |= {"salary": f"{salary:,}", "start_date": f"{start.day} {start:%B %Y}"}
    name = f"Offer - {first} {last}"
    candidates.append({"email": email, "name": name, "values": values})
    if number < 2:
        letter = document(name, offers, values)
    if number == 0:
        text = f"Dear {first},\n\nHere is your offer:\nhttps://docs.google.com/document/d/{letter}/edit\n"
        google.mail(google.ME, "Your offer", text, when, to=email, labels=["DRAFT"])
    if number == 3:
        text = f"Dear {first},\n\nKeep your train ticket, and we will"
        google.mail(google.ME, "Travel costs", text, when, to=email, labels=["DRAFT"])

table = io.StringIO()
table.write("decided_on,first_name,last_name,email,role,salary,start_date,manager,decision\r\n")
csv.writer(table).writerows(row for log in dice.shuffled(rows) for row in log)
write("decisions.csv", table.getvalue())
remember(template=template, offers=offers, candidates=candidates)
