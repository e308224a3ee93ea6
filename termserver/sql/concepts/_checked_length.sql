-- Text to search for, refused where it is longer than any term.
create or replace function _checked_length(typed text)
returns text
language plpgsql immutable strict parallel safe as $$
begin
    if _is_too_long(typed) then
        raise invalid_parameter_value using message = 'The text is longer than the limit of 5000 characters.';
    end if;
    return typed;
end
$$;
