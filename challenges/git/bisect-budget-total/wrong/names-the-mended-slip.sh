cd budget
git checkout -q approved
approved=$(./total.sh)
for commit in $(git rev-list --reverse approved..main); do
    git checkout -q "$commit"
    total=$(./total.sh) || continue
    [ "$total" = "$approved" ] || break
done
git checkout -q main
echo "ANSWER: $commit"
