-- Refuses a filter that names a language in which the release has no description.
create or replace function _ecl_require_languages(release integer, wanted text[])
returns void
language plpgsql stable parallel safe as $$
declare
    loaded text[] := array(
        select distinct split_part(tag, '-', 1) from stored_release r, unnest(r.languages) as tag
        where r.id = release
        order by 1
    );
    missing text := (select min(code) from unnest(wanted) as code where code <> all (loaded));
begin
    if missing is not null then
        raise no_data_found using message = format(
            '%s has no language %L. It has: %s.',
            _release_label(release), missing, coalesce(nullif(array_to_string(loaded, ', '), ''), 'none'));
    end if;
end
$$;
