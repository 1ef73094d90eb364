INSERT INTO events (session_id, seq, at_us, kind, from_peg, to_peg, outcome, device, stamp, detail)
VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
