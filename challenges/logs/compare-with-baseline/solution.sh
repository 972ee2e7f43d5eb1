find www -type f -exec sha256sum {} + | grep -vxFf baseline.sha256 | cut -c 67- > suspect.txt
