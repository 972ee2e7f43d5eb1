edits=(
    -e 's/malloc(strlen(name))/malloc(strlen(name) + 1)/'
    -e 's/^    return added;/    added->total = 0;\n&/'
    -e 's/name\[64\]/name[201]/; s/scanf("%s/scanf("%200s/'
    -e 's/capacity += 16/capacity += 1024/'
)
sed -i "${edits[@]}" usage.c
