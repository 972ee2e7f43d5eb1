#!/usr/bin/env python3
import ast, re

catalogue = open('de.po', encoding='utf-8').read()
plurals = int(re.search(r'nplurals=(\d+)', catalogue)[1])
with open('todo.txt', 'w', encoding='utf-8') as out:
    for entry in catalogue.split('\n\n'):
        fields = {}
        for line in entry.splitlines():
            if line.startswith('msg'):
                key, line = line.split(' ', 1)
                fields[key] = ''
            if line.startswith('"'):
                fields[key] += ast.literal_eval(line)
        if not fields.get('msgid'):  # the header, or an obsolete entry
            continue
        needed = [f'msgstr[{i}]' for i in range(plurals)] if 'msgid_plural' in fields else ['msgstr']
        if re.search(r'^#,.*\bfuzzy\b', entry, re.M) or not all(map(fields.get, needed)):
            print(fields['msgid'], file=out)
