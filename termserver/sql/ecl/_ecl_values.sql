-- The active concrete values of these concepts and types (null: any), each in the column for its kind.
create or replace function _ecl_values(release integer, sources int4multirange, types text[])
returns table (source_id integer, group_number integer, number numeric, string text, truth boolean)
language plpgsql stable parallel safe rows 100
set enable_seqscan = off set enable_bitmapscan = off as $$
begin
    return query
    select v.source_id, v.group_number,
           case when json_typeof(v.value) = 'number' then v.value::text::numeric end,
           case when json_typeof(v.value) = 'string' then v.value #>> '{}' end,
           case when json_typeof(v.value) = 'boolean' then v.value::text::boolean end
    from unnest(sources) as run
    cross join lateral (
        select * from stored_concrete_value own
        where own.release_id = release and own.source_id >= lower(run) and own.source_id < upper(run)
        offset 0  -- One index scan for each run.
    ) as v
    where v.active and (types is null or v.type_code = any (types));
end
$$;
