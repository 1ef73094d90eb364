-- The id takes a random step. Counting by one would give an erased or restored-away participant's id
-- to someone else, and a page that was left open would then act on them.
INSERT INTO participants (id, study_id, code, code_key, simulated)
VALUES ((SELECT coalesce(max(id), 0) FROM participants) + 1 + (random() & 0xffffffff), ?1, ?2, ?3, ?4)
