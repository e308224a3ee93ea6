-- The concepts that are active members of a refset; with `codes`, only those among them.
-- Unlike ECL's `^`, it refuses a code that is no refset.
create or replace function _refset_concepts(release integer, refset text, codes text[])
returns int4multirange
language plpgsql stable parallel safe as $$
begin
    if _refsets(release, array[refset]) = '{}' then
        raise no_data_found using message = format(
            '%s has no refset %L, or none of its members.', _release_label(release), left(refset, 100));
    end if;
    return _members_among(release, array[refset], case
        when codes is null then _all_concepts(release, inactive_too => true)
        else _set(_listed_ids(release, codes, null))
    end);
end
$$;
