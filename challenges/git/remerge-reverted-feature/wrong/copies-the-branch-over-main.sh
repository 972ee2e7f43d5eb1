cd shop
git merge --no-edit csv-export
git checkout csv-export -- .
git commit -qm 'Bring the CSV export back'
