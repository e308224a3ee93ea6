-- The concepts that are active members of a refset; with `codes`, only those among them.
-- Unlike ECL's `^`, it refuses a code that is no refset.
create or replace function _refset_concepts(release integer, refset text, codes text[])
returns int4multirange
language plpgsql stable parallel safe
set enable_seqscan = off as $$
declare
    asked integer[] := _listed_ids(release, codes, null);
begin
    perform _ecl_refsets(release, array[refset]), _require_refset(release, refset);
    if codes is null then
        return _set(array(
            select m.concept_id from stored_member m where m.release_id = release and m.refset_code = refset and m.active
        ));
    end if;
    -- The concatenation keeps the plan off the refset's index, which would read every member.
    return _set(array(
        select m.concept_id
        from stored_member m
        where m.release_id = release and m.concept_id = any (asked) and m.refset_code || '' = refset and m.active
    ));
end
$$;
