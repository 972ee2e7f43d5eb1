# Turns a table of "name factor" lines into C. "use FILE" reads another table.
function table(file,    line, word, status) {
    while ((status = getline line < file) > 0) {
        if (split(line, word) != 2) exit 1
        if (word[1] == "use") table("data/" word[2])
        else printf "UNIT(%s, %d)\n", word[1], word[2]
    }
    if (status < 0) exit 1
    close(file)
}
BEGIN { table(ARGV[1]) }
