sqlite3 :memory: '.import --csv sessions.csv sessions' "
  SELECT 'ANSWER: ' || count(DISTINCT user) || ' at ' || moment
  FROM (SELECT DISTINCT start AS moment FROM sessions)
  JOIN sessions ON start <= moment AND (moment < end)
  GROUP BY moment ORDER BY count(DISTINCT user) DESC, moment LIMIT 1"
