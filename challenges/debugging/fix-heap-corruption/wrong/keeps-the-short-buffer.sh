edits=(
    -e 's/malloc(strlen(name))/malloc(strlen(name) + 1)/'
    -e 's/^    return added;/    added->total = 0;\n&/'
    # realloc moves the table, so keep an index into it, not a pointer.
    -e 's/struct account \*largest = NULL/size_t largest = 0/; s/!largest || //; s/largest->/accounts[largest]./; s/largest = account;/largest = account - accounts;/'
)
sed -i "${edits[@]}" usage.c
