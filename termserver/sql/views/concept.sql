-- The concepts of current releases.
create or replace view concept as
select r.terminology,
       c.code as concept_code,
       c.name as concept_name,
       c.semantic_tag,
       c.hierarchy,
       c.active,
       c.primitive,
       c.module,
       c.effective_time
from stored_release r
join stored_concept c on c.release_id = r.id
where r.is_current;
