cd shop
fix=$(git log --format=%H --grep='^Fix the crash on empty carts')
echo "ANSWER: $(git tag --contains "$fix" --sort=version:refname | head -1)"
