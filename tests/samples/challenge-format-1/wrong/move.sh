mv in.txt out.txt
