-- The named sets of concepts, with how many active concepts each has in each release.
create or replace view scope as
select e.release_id,
       e.terminology,
       e.name,
       (select coalesce(sum(upper(run) - lower(run)), 0)::integer
        from unnest(e.concept_ids * r.active_ids) as run) as concepts,
       d.codes,
       d.with_descendants,
       d.ecl
from scope_extent e
join scope_definition d using (terminology, name)
join stored_release r on r.id = e.release_id
where r.is_listed;
