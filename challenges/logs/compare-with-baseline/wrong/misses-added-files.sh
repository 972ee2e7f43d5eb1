sha256sum -c baseline.sha256 2> /dev/null | sed -n 's/: FAILED$//p' > suspect.txt
