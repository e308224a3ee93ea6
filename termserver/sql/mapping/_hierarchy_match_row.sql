-- The row type of `map_per_hierarchy`.
create or replace view _hierarchy_match_row as
select m.*, null::integer as hierarchy_count from _match_row m;
