cat in.txt > out.txt
