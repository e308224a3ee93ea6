-- How these refsets spell a field. It is an error if they have members, but none has that field.
create or replace function _ecl_field(release integer, refsets text[], field text)
returns text
language plpgsql stable parallel safe
set enable_seqscan = off set enable_bitmapscan = off as $$
declare
    names text[] := array(
        select distinct json_object_keys((
            select m.fields from stored_member m where m.release_id = release and m.refset_code = refset.code limit 1))
        from unnest(refsets) as refset (code)
        order by 1
    );
    spellings text[] := array(select name from unnest(names) as name where lower(name) = field);
begin
    if refsets = '{}' then
        return field;
    elsif cardinality(spellings) <> 1 then
        raise invalid_parameter_value using message = format(
            '%L does not name one field of the reference set. Its fields are: %s.',
            left(field, 100), array_to_string('referencedComponentId'::text || names, ', '));
    end if;
    return spellings[1];
end
$$;
