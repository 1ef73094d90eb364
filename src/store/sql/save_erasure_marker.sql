-- ?2: whether nothing is deleted for this marker, so that the file needs no scrubbing.
INSERT INTO erasures (marker, scrubbed)
VALUES (?1, ?2)
ON CONFLICT DO UPDATE SET scrubbed = scrubbed AND excluded.scrubbed
