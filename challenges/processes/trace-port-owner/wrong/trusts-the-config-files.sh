echo "ANSWER: $(grep -l 8080 checkouts/*/preview.conf | cut -d/ -f2)"
