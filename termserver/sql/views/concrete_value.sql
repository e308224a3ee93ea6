-- The attributes of current releases whose value is a number, a string or a boolean.
create or replace view concrete_value as
select r.terminology, c.code as source_code, v.type_code, v.value::jsonb as value, v.group_number, v.active
from stored_release r
join stored_concrete_value v on v.release_id = r.id
join stored_concept c on c.release_id = v.release_id and c.id = v.source_id
where r.is_current;
