INSERT OR REPLACE INTO control_groups (group_name, age_within_years, education_within_years)
VALUES (?1, ?2, ?3)
