sqlite3 library.db "
  SELECT 'ANSWER: ' || count(*) FROM members WHERE id NOT IN (
    SELECT member_id FROM loans WHERE taken_out LIKE '2024-%')"
