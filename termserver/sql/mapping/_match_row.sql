-- The row type of `map_phrase` and `nearest`.
create or replace view _match_row as
select null::integer as rank,
       null::text as concept_code,
       null::text as concept_name,
       null::text as hierarchy,
       null::text as matched_term,
       null::double precision as score,
       null::double precision as confidence,
       null::text as decision,
       null::text[] as flags,
       null::text as release
where false;
