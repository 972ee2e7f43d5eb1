edits=(
    # "local" has an exit status of its own, and push-release would swallow the list.
    -e 's/local output=.*/local output status=0/'
    -e 's,local status=.*,output=$(push-release "$1" 2>\&1 < /dev/null) || status=$?,'
    # A loop in a pipeline counts in a subshell, and the last line may lack its newline.
    -e 's/^cat .*/while read -r host; do/; s/^done/done < "$1"/'
    -e 's/((failed++))/failed=$((failed + 1))/'
    -e 's/^exit .*/exit $((failed > 0))/'
)
sed -i "${edits[@]}" rollout.sh
