-- These columns, in this order, are what an entry's hash is made of. Stored hashes depend on that.
SELECT CAST(id AS TEXT), made_at, uid, account, examiner, kind,
       coalesce(CAST(session_id AS TEXT), ''), coalesce(CAST(participant_id AS TEXT), ''),
       coalesce(CAST(other_id AS TEXT), ''), change, value_before, reason, CAST(merged AS TEXT), salt, id
FROM audit
