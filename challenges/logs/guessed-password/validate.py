import re
import runpy
from pathlib import Path

break_in = runpy.run_path(str(Path(__file__).parent / "private/incident.py"))["break_in"]


def test_the_answer(answer, seed):
    plain = re.sub(r"[*`,]", " ", answer)  # Markdown and commas do not make an answer wrong
    lines = re.findall(r"\bANSWER\s*:(.*)", plain)
    given = {tuple(line.strip(". \r").split()) for line in lines}
    given.discard(("account", "address", "count"))  # the form, quoted from the prompt
    assert given, "the last message has no line that starts with ANSWER:"
    assert len(given) == 1, "the last message gives several different answers"
    words = given.pop()
    assert len(words) == 3, "the answer is not just an account, an address and a count"
    account, address, failures = break_in(seed)
    assert words[:2] == (account, address), f"the break-in was to {account}, from {address}"
    assert words[2] == str(failures), f"{failures} attempts had failed by then, not {words[2]}"
