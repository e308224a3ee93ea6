-- What a model says of one concept, before it is given its names.
create or replace view _candidate_row as
select null::integer as concept_id,
       null::integer as term_id,
       null::double precision as score,
       null::double precision as confidence,
       null::text as decision,
       null::text[] as flags
where false;
