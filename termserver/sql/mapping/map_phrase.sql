-- The k concepts that a phrase most likely means, best first. Always at least one row.
create or replace function map_phrase(
    phrase text,
    k integer default 5,
    within text[] default null,
    leaves boolean default false,
    scope text default null,
    model text default null,
    terminology text default null
)
returns setof _match_row
language plpgsql stable rows 5 as $$
declare
    release integer := release_id(terminology);
    chosen stored_model := _model(release, model);
begin
    -- A collation from the caller's column would reach every function below, and clash with the tables' own.
    return query
    select * from _map(chosen, phrase collate "default", _checked_k(k), _restriction(release, within, leaves, scope));
end
$$;
