sed -i 's/^from functools/from copy import deepcopy\n&/; s/terms = dict(/terms = deepcopy(/' quote.py
sed -i 's/, found=\[\]):/):\n    found = []/' quote.py
