#!/usr/bin/env bash
sqlite3 -readonly library.db "
  SELECT 'ANSWER: ' || count(*) FROM members m
  WHERE NOT EXISTS (SELECT 1 FROM loans WHERE member_id = m.id AND taken_out LIKE '2024-%')"
