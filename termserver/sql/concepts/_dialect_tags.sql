-- The tags of these language refsets, in order of preference.
create or replace function _dialect_tags(release integer, refsets text[])
returns text[]
language plpgsql stable parallel safe as $$
begin
    return array(
        select dialect.tag
        from stored_release r
        cross join jsonb_to_recordset(r.dialects) as dialect (tag text, refset_code text)
        where r.id = release and dialect.refset_code = any (refsets)
    );
end
$$;
