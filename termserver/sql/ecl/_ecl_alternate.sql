-- The concept SCHEME#CODE: the one whose code is SCHEME:CODE, or CODE where SCHEME is the terminology's name.
create or replace function _ecl_alternate(release integer, scheme text, code text)
returns int4multirange
language plpgsql stable parallel safe as $$
declare
    loaded record;
begin
    select r.terminology, r.format into loaded from stored_release r where r.id = release;
    if lower(scheme) = lower(loaded.terminology) and exists (
        select from stored_concept c where c.release_id = release and c.code = _ecl_alternate.code
    ) then
        return _ecl_named(release, array[code]);
    elsif loaded.format = 'rf2' then
        raise invalid_parameter_value using message = format(
            '%s#%s cannot be looked up: alternate identifiers are not loaded. Use the concept''s id.',
            left(scheme, 100), left(code, 100));
    end if;
    return _ecl_named(release, array[scheme || ':' || code]);
end
$$;
