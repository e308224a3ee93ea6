-- How termvec read a phrase, and why its first match won.
create or replace function explain_phrase(
    phrase text,
    within text[] default null,
    leaves boolean default false,
    scope text default null,
    terminology text default null
)
returns table (topic text, detail text)
language plpgsql stable rows 10 as $$
declare
    release integer := release_id(terminology);
begin
    return query
    select *
    from _termvec_explain(
        _model(release, 'termvec'), phrase collate "default", _restriction(release, within, leaves, scope));
end
$$;
