INSERT INTO studies (id, name, name_key, blinded, design)
VALUES (?1, ?2, ?3, ?4, ?5)
ON CONFLICT (id) DO UPDATE SET name = ?2, name_key = ?3, blinded = ?4, design = ?5
