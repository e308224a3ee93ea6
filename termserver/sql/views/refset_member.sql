-- The refset members of current releases, each with its refset's own columns in `fields`.
create or replace view refset_member as
select r.terminology, m.refset_code, m.component_code, m.kind, m.target, m.fields::jsonb as fields, m.active,
       m.code as member_code, c.code as concept_code
from stored_release r
join stored_member m on m.release_id = r.id
left join stored_concept c on c.release_id = m.release_id and c.id = m.concept_id
where r.is_current
union all
-- Active language members are kept on their descriptions.
select r.terminology, refset.code, d.code, 'language', mark.acceptability,
       jsonb_build_object('acceptabilityId', mark.acceptability), true, null, c.code
from stored_release r
join stored_description d on d.release_id = r.id
join stored_concept c on c.release_id = d.release_id and c.id = d.concept_id
cross join lateral (
    values ('900000000000548007', d.preferred_in), ('900000000000549004', d.acceptable_in)
) as mark (acceptability, refsets)
cross join unnest(mark.refsets) as refset (code)
where r.is_current;
