-- The ids of those codes that are allowed, once each and in their order. Unknown codes are left out.
create or replace function _listed_ids(release integer, codes text[], allowed int4multirange)
returns integer[]
language plpgsql stable parallel safe as $$
begin
    allowed := allowed + '{}';  -- Reads a stored set into memory once.
    return array(
        select c.id
        from unnest(codes) with ordinality as listed (code, place)
        join stored_concept c on c.release_id = release and c.code = listed.code
        where allowed is null or c.id <@ allowed
        group by c.id
        order by min(listed.place)
    );
end
$$;
