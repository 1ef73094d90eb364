INSERT INTO events (session_id, seq, at_us, kind, from_peg, to_peg, outcome, device, stamp, detail, lag_us)
VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)
