SELECT coalesce(max(position) + 1, 0)
FROM allocations
WHERE (seed, kind, stratum) = (?1, ?2, ?3)
