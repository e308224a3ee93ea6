-- Type-ahead: the active concepts with a name in which each typed word starts a word, whatever the case and
-- accents. The very name comes first, then names that start as typed, then the rest, shortest first.
create or replace function search(
    text text, k integer default 10, within text[] default null, terminology text default null
)
returns setof _search_row
language plpgsql stable parallel safe rows 10 as $$
declare
    release integer := release_id(terminology);
begin
    return query
    select * from _search(release, search.text collate "default", k, _restriction(release, within, false, null));
end
$$;
