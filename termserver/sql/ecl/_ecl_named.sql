-- The concepts that an expression names. An unknown code is an error.
create or replace function _ecl_named(release integer, codes text[])
returns int4multirange
language plpgsql stable parallel safe as $$
begin
    return (
        select range_agg(int4range(id, id, '[]'))
        from unnest(codes) as code, _concept_id(release, code) as id
    );
end
$$;
