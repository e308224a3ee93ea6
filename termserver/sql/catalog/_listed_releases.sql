-- The releases that users may see, with the dialects and languages of each in order of preference.
create or replace function _listed_releases()
returns table (
    id integer, terminology text, version text, is_current boolean, format text, uri text, edition text,
    released date, languages text[]
)
language plpgsql stable parallel safe rows 5 as $$
begin
    return query
    select r.id, r.terminology, r.version, r.is_current, r.format, r.uri, r.edition, r.released,
           array(select jsonb_array_elements(r.dialects) ->> 'tag') || r.languages
    from stored_release r
    where r.is_listed
    order by r.terminology, r.id;
end
$$;
