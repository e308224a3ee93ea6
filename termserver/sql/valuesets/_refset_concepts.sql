-- The concepts that are active members of a refset. Unlike ECL's `^`, it refuses a code that is no refset.
create or replace function _refset_concepts(release integer, refset text)
returns int4multirange
language plpgsql stable parallel safe
set enable_seqscan = off as $$
begin
    perform _ecl_refsets(release, array[refset]), _require_refset(release, refset);
    return _set(array(
        select m.concept_id from stored_member m where m.release_id = release and m.refset_code = refset and m.active
    ));
end
$$;
