-- The row type of `search`.
create or replace view _search_row as
select null::integer as rank,
       null::text as concept_code,
       null::text as concept_name,
       null::text as semantic_tag,
       null::text as hierarchy,
       null::text as matched_term
where false;
