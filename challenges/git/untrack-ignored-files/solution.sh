cd shop
git ls-files -z --cached --ignored --exclude-standard | xargs -0 git rm -q --cached --
git commit -qm 'Stop tracking ignored files'
