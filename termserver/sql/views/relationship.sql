-- The relationships of current releases.
create or replace view relationship as
select r.terminology,
       source.code as source_code,
       link.type_code,
       destination.code as destination_code,
       link.group_number,
       link.active
from stored_release r
join stored_relationship link on link.release_id = r.id
join stored_concept source on source.release_id = link.release_id and source.id = link.source_id
join stored_concept destination
    on destination.release_id = link.release_id and destination.id = link.destination_id
where r.is_current;
