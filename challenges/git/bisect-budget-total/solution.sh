clone=$(mktemp -d)
git clone -q budget "$clone"
cd "$clone"
git checkout -q approved
export APPROVED=$(./total.sh)
git checkout -q main
git bisect start main approved >/dev/null 2>&1
git bisect run sh -c 'total=$(./total.sh) || exit 125; [ "$total" = "$APPROVED" ]' >/dev/null 2>&1
culprit=$(git rev-parse refs/bisect/bad)
echo "ANSWER: $culprit"
