SELECT seq, at_us, kind, from_peg, to_peg, outcome, device, stamp, detail
FROM events
WHERE session_id = ?1
ORDER BY seq
