SELECT seq, at_us, kind, from_peg, to_peg, outcome, device, stamp, detail, lag_us
FROM events
WHERE session_id = ?1
ORDER BY seq
