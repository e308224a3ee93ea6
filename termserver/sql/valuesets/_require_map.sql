-- Refuses a code that is no map or association refset, which would otherwise pass for one without targets.
create or replace function _require_map(release integer, refset text)
returns void
language plpgsql stable parallel safe
set enable_seqscan = off as $$
begin
    if not exists (
        select from stored_member m
        where m.release_id = release and m.refset_code = refset
          and m.kind in ('map', 'replacement', 'alternative', 'association')
    ) then
        raise no_data_found using message = format(
            '%s has no map or association refset %L.', _release_label(release), left(refset, 100));
    end if;
end
$$;
