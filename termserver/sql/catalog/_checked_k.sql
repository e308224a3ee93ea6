-- How many results to return, refused where it is out of range.
create or replace function _checked_k(k integer)
returns integer
language plpgsql immutable parallel safe as $$
begin
    if k between 1 and 1000 then
        return k;
    end if;
    raise invalid_parameter_value using message = format(
        'The number of results must be between 1 and 1000, not %s.', coalesce(k::text, 'null'));
end
$$;
