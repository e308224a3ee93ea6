-- The named sets of concepts, with how many active concepts each has in each release: null where its ECL
-- cannot be evaluated on that release.
create or replace view scope as
select r.id as release_id,
       r.terminology,
       d.name,
       _size(e.concept_ids * r.active_ids) as concepts,
       d.codes,
       d.with_descendants,
       d.ecl
from scope_definition d
join stored_release r on r.terminology = d.terminology
left join scope_extent e on e.release_id = r.id and e.name = d.name
where r.is_listed;
