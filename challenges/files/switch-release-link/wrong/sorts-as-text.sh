ln -sfn "releases/$(ls releases | sort | tail -n 1)" current
