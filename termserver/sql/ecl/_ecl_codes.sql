-- The codes of a set of concepts, in the order of their ids.
create or replace function _ecl_codes(release integer, concepts int4multirange)
returns text[]
language plpgsql stable parallel safe
set enable_seqscan = off set enable_bitmapscan = off as $$
declare
    ids integer[] := _ids(concepts);
begin
    return array(select c.code from stored_concept c where c.release_id = release and c.id = any (ids) order by c.id);
end
$$;
