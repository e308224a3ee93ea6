-- The row type of functions that return concepts. Unlike a type, a view can be replaced in place.
create or replace view _concept_row as
select null::text as concept_code,
       null::text as concept_name,
       null::text as semantic_tag,
       null::text as hierarchy,
       null::boolean as active
where false;
