sed -i 's/terms\["rates"\].update(\(.*\))/terms["rates"] = terms["rates"] | \1/' quote.py
sed -i 's/, found=\[\]):/):\n    found = []/' quote.py
sed -i '/^    known = {}/,+1d; s/^        self.rate = .*/&\n        self.known = {}/' quote.py
