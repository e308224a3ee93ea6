-- The language refset that an alias names: `known` where ECL defines the alias, else the release's own.
create or replace function _ecl_dialect(release integer, alias text, known text)
returns text[]
language plpgsql stable parallel safe as $$
declare
    refsets text[];
    choices text;
begin
    select array_agg(d.refset_code) filter (where coalesce(d.refset_code = known, lower(d.tag) = alias)),
           coalesce(string_agg(d.tag, ', '), 'none')
    into refsets, choices
    from stored_release r
    cross join jsonb_to_recordset(r.dialects) as d (tag text, refset_code text)
    where r.id = release;
    if refsets is null then
        raise no_data_found using message = format(
            '%s has no dialect %L. It has: %s.', _release_label(release), left(alias, 100), choices);
    end if;
    return refsets;
end
$$;
