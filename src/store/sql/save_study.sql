-- A new study's id takes a random step, for the reason in insert_participant.sql.
INSERT INTO studies (id, name, name_key, blinded, design)
VALUES (coalesce(?1, (SELECT coalesce(max(id), 0) FROM studies) + 1 + (random() & 0xffffffff)), ?2, ?3, ?4, ?5)
ON CONFLICT (id) DO UPDATE SET name = ?2, name_key = ?3, blinded = ?4, design = ?5
