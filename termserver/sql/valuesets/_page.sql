-- The size of a set of concepts, and up to `most` of its ids after the first `skipped`.
-- Whole runs are skipped, so a late page costs no more than the first.
create or replace function _page(
    concepts int4multirange, skipped bigint, most bigint, out total bigint, out ids integer[]
)
language plpgsql immutable strict parallel safe as $$
begin
    with runs as (
        select upper(run) as stop, upper(run) - lower(run) as size,
               sum(upper(run) - lower(run)) over (rows unbounded preceding) as reached
        from unnest(concepts) as run
    )
    select (select coalesce(max(reached), 0) from runs),
           array(
               select stop - reached + place
               from runs
               cross join generate_series(
                   greatest(reached - size, skipped), least(reached, skipped + most) - 1) as place
               where reached > skipped and reached - size < skipped + most
               order by place
           )
    into total, ids;
end
$$;
