-- Snomed2Vec's "similares": the best n concepts of each top-level hierarchy among the 1,000 nearest terms,
-- with how many of those terms each hierarchy has. It is for exploring, so no row is `auto`.
create or replace function map_per_hierarchy(
    phrase text,
    n integer default 3,
    within text[] default null,
    leaves boolean default false,
    scope text default null,
    model text default null,
    terminology text default null
)
returns setof _hierarchy_match_row
language plpgsql stable rows 20 as $$
declare
    release integer := release_id(terminology);
begin
    return query
    select *
    from _map_per_hierarchy(
        _model(release, model), phrase collate "default", n, _restriction(release, within, leaves, scope));
end
$$;
