-- The active relationships from these sources, of these types, to these destinations. Null allows any.
create or replace function _ecl_links(
    release integer, sources int4multirange, types text[], destinations int4multirange
)
returns table (source_id integer, group_number integer, destination_id integer)
language plpgsql stable parallel safe rows 100
set enable_seqscan = off set enable_bitmapscan = off as $$
begin
    if _ecl_starts_at_sources(release, sources, destinations) then
        return query
        select r.source_id, r.group_number, r.destination_id
        from stored_relationship r
        where r.release_id = release and r.source_id = any ((select _ids(sources))::integer[])
          and r.active and (types is null or r.type_code = any (types))
          and (destinations is null or r.destination_id <@ destinations);
    else
        return query
        select incoming.*
        from unnest(destinations) as run
        cross join lateral (
            select r.source_id, r.group_number, r.destination_id
            from stored_relationship r
            where r.release_id = release and r.destination_id >= lower(run) and r.destination_id < upper(run)
              and r.active and (types is null or r.type_code = any (types))
              and (sources is null or r.source_id <@ sources)
            offset 0  -- One index scan for each run, never every row compared with every run.
        ) as incoming;
    end if;
end
$$;
