-- The language refsets for a tag ("en-GB"), a language ("en") or a refset's code, in order of preference.
-- Empty for a language that has descriptions but no refset.
create or replace function _dialects(release integer, language text)
returns text[]
language plpgsql stable strict parallel safe as $$
declare
    loaded record;
    refsets text[];
begin
    select r.dialects, r.languages into loaded from stored_release r where r.id = release;
    refsets := array(
        select dialect.refset_code
        from jsonb_to_recordset(loaded.dialects) as dialect (tag text, refset_code text)
        where lower(language) in (lower(dialect.tag), split_part(dialect.tag, '-', 1), dialect.refset_code)
    );
    if refsets = '{}' and lower(language) <> all (loaded.languages) then
        raise no_data_found using message = format(
            '%s has no names in %L. It has: %s.', _release_label(release), language,
            (select coalesce(string_agg(tag, ', ' order by tag), 'no language tags')
             from (select jsonb_array_elements(loaded.dialects) ->> 'tag'
                   union select unnest(loaded.languages)) as choices (tag)));
    end if;
    return refsets;
end
$$;
