-- The concepts of `among` that are active members of these refsets. Few concepts are quicker to look up one by
-- one than a whole refset is to read.
create or replace function _members_among(release integer, refsets text[], among int4multirange)
returns int4multirange
language plpgsql stable parallel safe
set enable_seqscan = off as $$
declare
    few integer[] := _ids_if_few(among, 2000);
begin
    if few is not null then
        return _set(array(
            select m.concept_id from stored_member m
            where m.release_id = release and m.concept_id = any (few)
              and m.active and array_position(refsets, m.refset_code) is not null
        ));
    end if;
    return _set(array(
        select m.concept_id from stored_member m
        where m.release_id = release and m.refset_code = any (refsets) and m.active and m.concept_id <@ among
    ));
end
$$;
