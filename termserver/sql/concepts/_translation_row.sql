-- The row type of `translate` and `reverse_lookup`.
create or replace view _translation_row as
select null::text as concept_code,
       null::text as concept_name,
       null::text as target_code,
       null::text as refset_code,
       null::text as refset_name,
       null::integer as map_group,
       null::integer as map_priority,
       null::text as map_rule,
       null::text as map_advice,
       null::text as relation
where false;
