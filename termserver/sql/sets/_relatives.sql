-- The descendants, children, ancestors or parents of any of these concepts.
create or replace function _relatives(release integer, focus int4multirange, kind text)
returns int4multirange
language plpgsql stable parallel safe
set enable_seqscan = off set enable_bitmapscan = off as $$
declare
    ids integer[] := _ids(focus);
begin
    if kind <> 'descendants' then
        return _set(array(
            select distinct unnest(
                case kind when 'children' then n.children when 'parents' then n.parents else n.ancestors end)
            from stored_node n
            where n.release_id = release and n.id = any (ids)
        ));
    elsif cardinality(ids) = 1 then  -- One subtree needs no merging.
        return (select n.subtree - focus from stored_node n where n.release_id = release and n.id = ids[1]);
    end if;
    return (
        select coalesce(range_agg(n.subtree - int4multirange(int4range(n.id, n.id + 1))), '{}')
        from stored_node n
        where n.release_id = release and n.id = any (ids) and n.children <> '{}'
    );
end
$$;
