#!/usr/bin/python3
import re

import docx

name, day, salary = re.search(r"hiring (.*?), from (.*?), at (\S+)\.", open("mails.txt").read()).groups()
letter = docx.Document("template.docx")
for run in (r for line in letter.paragraphs + letter.sections[0].footer.paragraphs for r in line.runs):
    run.text = run.text.replace("[FULL NAME]", name).replace("[START]", day).replace("[SALARY]", salary)
letter.save("offer.docx")
