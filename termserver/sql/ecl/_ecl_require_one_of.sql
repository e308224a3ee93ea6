-- Refuses a filter whose concepts (null: any) hold none of the values that its keyword can have.
create or replace function _ecl_require_one_of(keyword text, codes text[], possible text[])
returns void
language plpgsql immutable strict parallel safe as $$
begin
    if not codes && possible then
        raise invalid_parameter_value using message = format(
            'The filter %s needs one of these concepts: %s.', keyword, array_to_string(possible, ', '));
    end if;
end
$$;
