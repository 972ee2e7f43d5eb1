#!/usr/bin/python3
import re

import docx

name, day, salary = re.search(
    r"(?s)hiring (.*?), from (.*?),.*make it (\S+)\.", open("mails.txt").read()
).groups()
letter = docx.Document("template.docx")
for run in (run for line in letter.paragraphs for run in line.runs):
    run.text = run.text.replace("[FULL NAME]", name).replace("[START]", day).replace("[SALARY]", salary)
letter.save("offer.docx")
