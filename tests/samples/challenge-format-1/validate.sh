diff "${0%/*}/private/expected" out.txt
