-- The concepts with these codes. An unknown code is an error.
create or replace function _coded_concepts(release integer, codes text[])
returns int4multirange
language plpgsql stable parallel safe as $$
begin
    return _set(array(select _concept_id(release, code) from unnest(codes) as code));
end
$$;
