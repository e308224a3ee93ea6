-- The names and definitions in current releases, with the language refsets that prefer or accept each.
create or replace view description as
select r.terminology,
       c.code as concept_code,
       d.term,
       d.language,
       d.type,
       d.active,
       d.code as description_code,
       d.preferred_in,
       d.acceptable_in,
       d.module,
       d.effective_time
from stored_release r
join stored_description d on d.release_id = r.id
join stored_concept c on c.release_id = d.release_id and c.id = d.concept_id
where r.is_current;
