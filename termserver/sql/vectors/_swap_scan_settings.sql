-- Sets pgvector's ef_search, iterative_scan and max_scan_tuples, and returns what they were.
-- A SET clause for them needs a superuser until pgvector is loaded, so a search puts them back by hand.
create or replace function _swap_scan_settings(wanted text[])
returns text[]
language plpgsql as $$
declare
    names constant text[] := '{hnsw.ef_search,hnsw.iterative_scan,hnsw.max_scan_tuples}';
    earlier text[];
begin
    for i in 1 .. cardinality(names) loop
        earlier[i] := nullif(current_setting(names[i], true), '');
        wanted[i] := set_config(names[i], wanted[i], true);  -- Quicker than `perform`, which starts a query.
    end loop;
    return earlier;
end
$$;
