-- The members of a set of concepts.
create or replace function _ids(concepts int4multirange)
returns integer[]
language plpgsql immutable strict parallel safe as $$
begin
    return array(select generate_series(lower(run), upper(run) - 1) from unnest(concepts) as run);
end
$$;
