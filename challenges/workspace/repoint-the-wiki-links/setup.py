import re

from pytest_unixbench.kit import Dice, google, remember

dice = Dice()
pages = iter(dice.words(120))
moved = {}


def wiki(scheme="https", ending=""):
    space, page = dice.choice(["OPS", "ENG", "HR", "FIN"]), f"{next(pages).title()}+Guide{ending}"
    old = f"{scheme}://wiki.example.com/display/{space}/{page}"
    moved[old] = f"https://kb.example.org/{space.lower()}/{page}"
    return old


def document(topic, parent):
    spelled, mentioned = wiki(), wiki()
    path = mentioned.partition(".com")[2]
    links = {
        "the checklist": wiki(),
        "who to ask": wiki("http"),
        "the full approval procedure": wiki(ending="#Step-2"),
        "what never to do": wiki(ending=f"?version={dice.randint(2, 9)}"),
        "Further reading": wiki(),
        spelled: spelled,
        "the partners' wiki": f"https://partner-wiki.example.com{path}",
        "the vendor's mirror": f"https://wiki.example.com.mirror.example{path}",
        "a snapshot from 2022": f"https://archive.example.net/2022/{mentioned}",
        "the new style guide": "https://kb.example.org/eng/Style+Guide",
    }
    bullets = [
        "- 📌 Start with the checklist, and see who to ask.",
        "- For anything large, follow the full approval procedure.",
        "- 🚨 Read what never to do before you begin.",
        f"- The short version is at {spelled} for printing.",
        f"- Old tickets quote {mentioned} as the source.",
        "- Contractors use the partners' wiki or the vendor's mirror.",
    ]
    text = "\n".join([f"# {topic}", f"Kept by {dice.people(1)[0]}.", *dice.shuffled(bullets)])
    text += "\n## Further reading\nCompare a snapshot from 2022 with the new style guide."
    made = google.document(topic, text, parent, dice.moment(), links)
    plain = re.sub(r"(?m)^(#+|-) ", "", text)
    red = {"color": {"rgbColor": {"red": 0.8}}}
    requests = []
    for words, style in {
        "approval": {"bold": True},  # splits that link into three runs
        "who to ask": {"italic": True},
        "what never to do": {"foregroundColor": red},
        "Further reading": {"underline": False},
    }.items():
        start = 1 + len(plain[: plain.index(words)].encode("utf-16-le")) // 2
        span = {"startIndex": start, "endIndex": start + len(words)}
        change = {"range": span, "textStyle": style, "fields": ",".join(style)}
        requests.append({"updateTextStyle": change})
    google.call("POST", f"v1/documents/{made}:batchUpdate", {"requests": requests})
    return made


topics = "Travel Expenses On-call Releases Purchasing Hiring Security Laptops Leave Visitors"
topics = dice.shuffled(topics.split())
handbook = google.folder("Handbook")
teams = google.folder("Teams", handbook)
deep = google.folder(f"Team {dice.word().title()}", teams)
places = [handbook, handbook, teams, deep, *dice.choices([handbook, teams, deep], k=3)]
documents = [document(topics.pop(), place) for place in places]
google.document("Welcome", "# Welcome\nWe are glad that you are here.", handbook, dice.moment())
google.file("bookmarks.txt", f"{wiki()}\n", handbook, dice.moment())
document(topics.pop(), google.folder("Handbook 2022 (frozen)"))
document(topics.pop(), "root")
remember(documents=documents, moved=moved)
