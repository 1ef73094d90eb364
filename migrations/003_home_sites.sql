-- The site that randomises a participant. It is empty if any site may.
ALTER TABLE participants ADD COLUMN home_site TEXT NOT NULL DEFAULT '';
