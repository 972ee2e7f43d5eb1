cd shop
lost=$(git fsck --unreachable 2>/dev/null | awk '$2 == "commit" { print $3 }')
stash=$(git log --no-walk --merges --grep='price rounding' --format=%H $lost | head -1)
git stash apply "$stash"
