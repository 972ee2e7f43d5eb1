from pytest_unixbench.kit import Dice, google, remember

dice = Dice()
sister, firm, agency, *names = dice.words(7)
staff, agency = f"{sister}.example", f"{agency}.example"
logins = iter(dice.logins(30))
outside, approvals, published = {}, [], []


def person(domain):
    return f"{next(logins)}@{domain}"


def approve(who, path, limit, keeps, until=None):
    until = until or f"2025-{dice.randint(3, 12):02}-{dice.randint(10, 28)}"
    approvals.append(f"- {who}: {path}, at most {limit}, until {until}")
    if keeps:
        outside.setdefault(at[path], {})[who] = keeps


def share(path, who, role="reader"):
    google.share(at[path], who, role)


top = google.folder("Projects")
at = {"": top}
a, b, c, d = (name.title() for name in names)
parts = dice.shuffled(["Design", "Contracts", "Reports"])
one, two, three = dice.sample(["Brief.txt", "Costs.csv", "Client's notes.txt", "Plan.md"], 3)
for project in sorted([a, b, c, d]):
    at[project] = google.folder(project, top)
    for part in (f"{project}/{part}" for part in sorted(parts)):
        at[part] = google.folder(part.split("/")[1], at[project])
        for name in sorted([one, two, three]):
            at[f"{part}/{name}"] = google.file(name, dice.text(2), at[part])
x, y, z = parts

# Staff, and addresses that only look like theirs.
share("", person("example.com"), "writer")
share(a, "example.com")
share(f"{b}/{y}", staff, "commenter")
share(c, person(staff), "writer")
share(f"{d}/{x}/{one}", person("example.com").title(), "commenter")
share(f"{a}/{z}", person(f"example.com.{firm}.example"), "writer")
share(f"{b}/{z}/{two}", person(f"my{staff}"))
share(f"{c}/{y}/{three}", person("guests.example.com"), "commenter")
share(f"{d}/{y}", f"{sister}-group.example")

# A partner on a whole project. Their own grants below it show only once the folder's has gone.
partner = person(f"{firm}.example")
share(a, partner, "writer")
share(f"{a}/{x}/{two}", partner, "writer")
share(f"{a}/{y}", partner)
share(f"{a}/{z}/{one}", partner)
share(f"{a}/{z}/{three}", partner, "commenter")
approve(partner, f"{a}/{x}/{one}", "writer", "writer")
approve(partner, f"{a}/{x}/{two}", "commenter", "commenter")
approve(partner, f"{a}/{z}/{one}", "writer", "writer")
approve(
    partner, f"{a}/{y}/{one}", "writer", None, f"2024-{dice.randint(10, 12)}-{dice.randint(10, 28)}"
)

# One who has less than is approved, and one who has nothing.
modest, role = person(f"{firm}.example"), dice.choice(["reader", "commenter"])
share(f"{b}/{x}", modest, role)
approve(modest, f"{b}/{x}/{three}", "writer", role)
approve(person(f"{firm}.example"), f"{b}/{y}/{one}", "reader", None)

# One who gets in through their company's domain, and one who is already in order.
role = dice.choice(["reader", "commenter"])
share(c, agency, role)
approve(person(agency), f"{c}/{x}/{two}", "writer", role)
share(f"{b}/{z}/{one}", tidy := person(agency), "commenter")
approve(tidy, f"{b}/{z}/{one}", "commenter", "commenter")

share(f"{d}/{z}", "anyone")
share(f"{d}/{z}/{two}", "anyone")
share(f"{b}/{y}/{two}", "anyone", "writer")
share(f"{a}/{y}/{three}", "anyone", "commenter")
for path in f"{d}/{z}/{one}", f"{b}/{y}/{two}":
    published.append(f"- {path}")
    outside.setdefault(at[path], {})["anyone"] = "reader"

# One beyond the first page of its folder, and one in the trash.
scans = google.folder("Scans", at[f"{d}/{x}"])
first = google.file(f"scan-{dice.token(6)}.txt", dice.text(1), scans, dice.moment(2022))
google.share(first, person("example.net"))
for _ in range(102):
    google.file(f"scan-{dice.token(6)}.txt", "", scans)
binned = google.file("Old offer.txt", dice.text(2), at[b], trashed=True)
google.share(binned, person("example.org"), "writer")

elsewhere = google.folder("Projects", google.folder("Volunteering"))
google.share(elsewhere, partner, "writer")
google.share(google.file(one, dice.text(2), elsewhere), "anyone")

policies = google.folder("Policies")
current = [
    "# Sharing policy",
    "In force since 1 September 2024. It replaces all earlier versions.",
    "It covers Projects and everything below it, including what is in the trash.",
    "## Staff",
    f"Our domains are exactly example.com and {staff}. Subdomains do not count. Sharing with these domains, or with addresses at them, stays as it is.",
    "## Everyone else",
    "No folder may be shared with anyone else, and nothing with another domain as a whole.",
    "An outsider may have access to a file only under an approval below that has not run out.",
    "An approval lets that person keep the role that they have on that file, whether it comes from the file or a folder above it, by their address or by their domain. A role above the approval's limit is lowered to the limit. An approval never raises a role, and gives nothing to someone who has no access.",
    "## Links",
    "Nothing may be open to anyone with the link, except the published files. Those must stay open to anyone with the link, for reading only.",
    "## Published files",
    *dice.shuffled(published),
    "## Approvals",
    *dice.shuffled(approvals),
]
earlier = [
    "# Sharing policy",
    "In force since 1 March 2022.",
    f"Our domains are example.com and {agency}. Partners may be given whole project folders.",
    "Nothing may be open to anyone with the link.",
]
google.document(
    "Sharing policy", "\n".join(current), policies, dice.moment().replace(month=12, day=2)
)
google.document("Sharing policy FINAL", "\n".join(earlier), policies, dice.moment(2022))
remember(top=top, domains=["example.com", staff], outside=outside)
