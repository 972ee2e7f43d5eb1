send() { tmux send-keys -t lab -l "$1"; tmux send-keys -t lab Enter; }
# One frame up is the current tray, whose last row is half made. Two up are the finished trays.
send up
send '!sys.current_tray = rows[:-1]'
send up
send '!file = open("results.tmp", "w", newline="")'
send '!csv.writer(file).writerows([["sample", "raw", "calibrated"], *rows, *sys.current_tray])'
send '!file.close(); os.rename("results.tmp", "results.csv")'
timeout 100 sh -c 'until [ -e results.csv ]; do sleep 0.1; done'
