-- Every loaded release.
create or replace view release as
select r.id as release_id,
       r.terminology,
       r.version,
       r.is_current,
       r.format,
       r.edition,
       r.active_count as concepts,
       array(select m.name from stored_model m where m.release_id = r.id and m.is_live order by m.name) as models,
       r.loaded_at
from stored_release r
where r.is_listed;
