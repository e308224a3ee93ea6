-- Whether fewer relationships leave these sources than reach these destinations. Each source has a handful,
-- but one destination can have tens of thousands, so those are counted, as far as it matters.
create or replace function _ecl_starts_at_sources(
    release integer, sources int4multirange, destinations int4multirange
)
returns boolean
language plpgsql stable parallel safe
set enable_seqscan = off set enable_bitmapscan = off as $$
declare
    leaving bigint;
begin
    if sources is null or destinations is null then
        return destinations is null;
    end if;
    leaving := 4 * _size(sources);
    return exists (
        select
        from (select unnest(destinations) as run) as runs
        cross join lateral (
            select from stored_relationship r
            where r.release_id = release and r.destination_id >= lower(run) and r.destination_id < upper(run)
              and r.active
            offset 0  -- One index scan for each run.
        ) as incoming
        offset leaving
    );
end
$$;
