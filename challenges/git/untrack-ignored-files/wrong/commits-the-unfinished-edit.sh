cd shop
git rm -rq --cached .
git add .
git commit -qm 'Stop tracking ignored files'
