-- `^ [field]`: the concepts that a field's values name. It is an error if it has values, but none is a concept.
create or replace function _ecl_field_concepts(release integer, field text, codes text[])
returns int4multirange
language plpgsql stable parallel safe
set enable_seqscan = off as $$
declare
    ids integer[] := array(select c.id from stored_concept c where c.release_id = release and c.code = any (codes));
begin
    if ids = '{}' and '' <> any (codes) then
        raise invalid_parameter_value using message = format(
            'The values of the field %L are not concepts of %s. Read them from the view refset_member.',
            left(field, 100), _release_label(release));
    end if;
    return _set(ids);
end
$$;
