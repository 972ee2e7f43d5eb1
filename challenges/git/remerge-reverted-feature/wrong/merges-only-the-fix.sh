cd shop
git merge --no-edit csv-export
