-- NAME@VERSION.
create or replace function _release_label(release integer)
returns text
language plpgsql stable parallel safe as $$
begin
    return (select r.terminology || '@' || r.version from stored_release r where r.id = release);
end
$$;
