SELECT group_name, age_within_years, education_within_years
FROM control_groups
ORDER BY group_name
